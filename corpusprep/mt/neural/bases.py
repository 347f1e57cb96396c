"""Load a Hugging Face model, and check that it can serve a pair of languages."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from babel import Locale
from safetensors import SafetensorError

from corpusprep.errors import CorpusprepError
from corpusprep.formats.language_tags import language_of_tag

_FAMILIES = ("marian", "t5", "mt5")


def default_base(direction: tuple[str, str]) -> str:
    """OPUS-MT for the pair.

    >>> default_base(("en", "fr-CA"))
    'Helsinki-NLP/opus-mt-en-fr'
    """
    return "Helsinki-NLP/opus-mt-{}-{}".format(*map(language_of_tag, direction))


def load_model(name: str) -> Any:
    """The weights, from the hub or a folder."""
    with _loading(name):
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        if config.model_type not in _FAMILIES:
            raise CorpusprepError(f"{name} is a {config.model_type} model, not one of {', '.join(_FAMILIES)}")
        return transformers.AutoModelForSeq2SeqLM.from_pretrained(name, dtype=torch.float32)


def load_tokenizer(name: str) -> Any:
    with _loading(name):
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if getattr(tokenizer, "separate_vocabs", False):
        raise CorpusprepError(f"{name} has a vocabulary for each language: name a model that has one for both")
    return tokenizer


def prompt_for(config: Any, tokenizer: Any, direction: tuple[str, str]) -> str:
    """What comes before a source: T5's instruction, or the target's tag for a Marian model that has several."""
    src, tgt = map(language_of_tag, direction)
    if config.model_type == "marian":
        return next((tag for tag in tokenizer.supported_language_codes if language_of_tag(tag[2:-2]) == tgt), "")
    names = Locale("en").languages
    return f"translate {names.get(src, src)} to {names.get(tgt, tgt)}:"


def translates(config: Any, tokenizer: Any, direction: tuple[str, str]) -> bool:
    """False if the model's own files say that it was trained for other languages."""
    src, tgt = map(language_of_tag, direction)
    if config.model_type != "marian":
        tasks = getattr(config, "task_specific_params", None)
        return not tasks or f"translation_{src}_to_{tgt}" in tasks
    stated = (tokenizer.source_lang or "", tokenizer.target_lang or "")  # a group of languages has a longer name
    return all(len(tag) != 2 or tag == lang for tag, lang in zip(stated, (src, tgt), strict=True))


@contextmanager
def quietly() -> Iterator[None]:
    """Without the bars and advice that transformers prints."""
    logging: Any = transformers.utils.logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        with quietly():
            yield
    except CorpusprepError:
        raise
    except (OSError, ValueError, TypeError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise CorpusprepError(f"cannot load the model {name}, from a folder or the Hugging Face hub: {cause}") from None
