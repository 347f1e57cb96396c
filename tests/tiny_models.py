"""Neural models that are made in seconds, with no download. They know the little language of `PAIRS`.

Each is built once in a process, and copied into the folder that a test names.
"""

import io
import json
import random
import shutil
import tempfile
from functools import cache
from itertools import product
from pathlib import Path

ANIMALS = {"dog": "chien", "cat": "chat", "bird": "oiseau", "horse": "cheval", "wolf": "loup", "rabbit": "lapin"}
VERBS = {"sees": "voit", "follows": "suit", "likes": "aime", "hears": "entend"}
ENDINGS = {"": "", " here": " ici", " often": " souvent", " at 5": " à 5", " at 7": " à 7"}

#: Such as ("The dog sees the cat here.", "Le chien voit le chat ici."), in a fixed random order.
PAIRS = [
    (f"The {first} {verb} the {second}{end}.", f"Le {ANIMALS[first]} {VERBS[verb]} le {ANIMALS[second]}{ENDINGS[end]}.")
    for first, verb, second, end in product(ANIMALS, VERBS, ANIMALS, ENDINGS)
]
random.Random(0).shuffle(PAIRS)
#: The source, a machine translation that is right, and the same as its post-edit.
TRIPLETS = [(src, tgt, tgt) for src, tgt in PAIRS]

_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789éèêàçù.,;:!?'-%()"


def tiny_marian(folder):
    """A Hugging Face folder laid out as OPUS-MT's are, whose model translates `PAIRS` from English to French."""
    return shutil.copytree(_marian(), folder, dirs_exist_ok=True)


def tiny_editor(folder):
    """An English-French post-editor on that model, which has seen no correction yet."""
    return shutil.copytree(_editor(), folder, dirs_exist_ok=True)


@cache
def _home():
    return tempfile.TemporaryDirectory()


@cache
def _marian():
    import torch
    from transformers import MarianConfig, MarianMTModel

    from corpusprep.mt.neural.bases import quietly

    folder = Path(_home().name) / "marian"
    folder.mkdir()
    with quietly(), torch.random.fork_rng():
        torch.manual_seed(0)
        tokenizer = _tokenizer(folder)
        sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 128}
        config = MarianConfig(
            vocab_size=len(tokenizer),
            d_model=64,
            **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
            max_position_embeddings=512,
            activation_function="swish",
            scale_embedding=True,
            init_std=0.1,
            dropout=0.0,
            pad_token_id=tokenizer.pad_token_id,
            decoder_start_token_id=tokenizer.pad_token_id,
            eos_token_id=tokenizer.eos_token_id,
        )
        _teach(MarianMTModel(config), tokenizer).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
    return folder


def _tokenizer(folder):
    import sentencepiece
    from transformers import MarianTokenizer

    pieces = {"</s>": None, "<unk>": None}
    for side, name in enumerate(("source.spm", "target.spm")):
        model, texts = io.BytesIO(), [*(pair[side] for pair in PAIRS), *_LETTERS]
        settings = {"model_type": "bpe", "vocab_size": 200, "hard_vocab_limit": False, "character_coverage": 1.0}
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(texts), model_writer=model, num_threads=1, minloglevel=2, **settings
        )
        (folder / name).write_bytes(model.getvalue())
        processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
        pieces |= dict.fromkeys(map(processor.id_to_piece, range(3, len(processor))))
    rare = ["".join(letters) for letters in product("qxz", repeat=3)]
    vocabulary = {piece: id_ for id_, piece in enumerate([*pieces, *rare, "<pad>"])}
    (folder / "vocab.json").write_text(json.dumps(vocabulary), encoding="utf-8")
    files = (str(folder / name) for name in ("source.spm", "target.spm", "vocab.json"))
    return MarianTokenizer(*files, source_lang="en", target_lang="fr")


def _teach(model, tokenizer):
    import torch

    sources, targets = zip(*PAIRS, strict=True)
    data = tokenizer(list(sources), text_target=list(targets), padding=True, return_tensors="pt")
    data["labels"][data["labels"] == tokenizer.pad_token_id] = -100
    optimizer = torch.optim.Adam(model.parameters(), 3e-3, fused=True)
    for _ in range(200):
        rows = torch.randint(len(PAIRS), (32,))
        model(**{name: tensor[rows] for name, tensor in data.items()}).loss.backward()
        model.get_input_embeddings().weight.grad[tokenizer.pad_token_id] = 0  # Marian's decoder starts from zeros
        optimizer.step()
        optimizer.zero_grad()
    return model


@cache
def _editor():
    from corpusprep.mt.ape import train_post_editor

    folder = Path(_home().name) / "editor"
    train_post_editor(TRIPLETS[:400], folder, base=str(_marian()))
    return folder
