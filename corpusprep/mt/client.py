"""Translate through a server that `serve` runs."""

from collections.abc import Iterator, Sequence
from typing import Any

import urllib3

from corpusprep.errors import CorpusprepError

# A request stays well within the server's limit, and lets others have their turn.
_MOST_TEXTS, _MOST_CHARACTERS = 200, 50_000


class Client:
    """It follows no redirect, so the token goes nowhere else."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self._url = url.rstrip("/") if "://" in url else f"http://{url.rstrip('/')}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._pool = urllib3.PoolManager(headers=headers, retries=False, timeout=urllib3.Timeout(connect=10))

    def languages(self) -> tuple[str, str]:
        """Those of the server's model."""
        src, tgt = self._ask("/health", "directions")[0]
        return src, tgt

    def translations(self, texts: Sequence[str], to: str | None = None, *, mtcn: bool = False) -> list[dict[str, Any]]:
        """For each text, what the server's `/translate` gives."""
        bodies = ({"texts": batch, "to": to, "mtcn": mtcn} for batch in _batches(texts))
        return [found for body in bodies for found in self._ask("/translate/batch", "translations", body)]

    def _ask(self, path: str, key: str, body: dict[str, Any] | None = None) -> Any:
        try:
            response = self._pool.request("POST" if body else "GET", self._url + path, json=body, redirect=False)
            answer = response.json()
            if response.status == 200:
                return answer[key]
            cause = answer["detail"]
        except urllib3.exceptions.HTTPError as error:
            cause = f"no answer: {error.__cause__ or error}"
        except (ValueError, LookupError, TypeError):
            cause = "the answer is not that of a corpusprep server"
        raise CorpusprepError(f"{self._url}: {cause}")


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch, size = list[str](), 0
    for text in texts:
        if batch and (len(batch) == _MOST_TEXTS or size + len(text) > _MOST_CHARACTERS):
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    yield batch
