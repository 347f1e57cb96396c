"""How soon the server starts, and how it answers 16 clients who translate bulletins and edit them."""

import argparse
import os
import random
import re
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import urllib3
from timing import CORPUSPREP

from corpusprep import open_corpus

CLIENTS, SENTENCES = 16, 6


def bulletin(rows: list[dict], rng: random.Random) -> tuple[str, str]:
    """Test sentences in which two words change places, so that no memory has them and the engine does all the work."""
    side, to = rng.choice([("src", "fr"), ("tgt", "en")])
    sentences = []
    for row in rng.sample(rows, SENTENCES):
        words = row[side].split()
        at = rng.randrange(1, len(words) - 2)
        words[at : at + 2] = words[at + 1], words[at]
        sentences.append(" ".join(words))
    return "MTCN01 CWUL 121530\nHEADER=WW\n\n>>1>>\n" + "\n\n".join(sentences) + "\n\nEND\n", to


def started(model: Path, edits: Path, options: list[str]) -> tuple[subprocess.Popen, str]:
    command = [*CORPUSPREP, "serve", model, "--port", "0", "--edits", edits, *options]
    server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    return server, re.search(r"http://\S+", server.stderr.readline())[0]


def client(url: str, rows: list[dict], seed: int, seconds: float) -> list[tuple[str, int, float]]:
    pool, rng, results, end = urllib3.PoolManager(retries=False), random.Random(seed), [], time.monotonic() + seconds

    def timed(path: str, body: dict) -> dict:
        start = time.perf_counter()
        response = pool.request("POST", url + path, json=body)
        results.append((path, response.status, time.perf_counter() - start))
        return response.json()

    while time.monotonic() < end:
        text, to = bulletin(rows, rng)
        sentence = rng.choice(timed("/translate", {"text": text, "to": to})["sentences"])
        edit = {
            "source": f"{sentence['source']} (bis)",
            "edited": f"{sentence['text']} (bis)",
            "shown": sentence["text"],
        }
        timed("/edits", edit | {"to": to, "insist": True})
    return results


def main(model: Path, test: Path, seconds: float, options: list[str], work: Path) -> None:
    rows = [
        row for row in open_corpus(test).bitext.to_pylist() if min(row["src"].count(" "), row["tgt"].count(" ")) > 3
    ]
    print(f"{len(rows)} sentences, of {sum(len(row['src'].split()) for row in rows) / len(rows):.0f} words on average")
    starts = []
    for _ in range(5):
        start = time.perf_counter()
        server, url = started(model, work / "edits.sqlite", options)
        urllib3.request("GET", f"{url}/health", timeout=60)
        healthy = time.perf_counter() - start
        text = "MTCN01 CWUL 121530\n\n>>1>>\n" + "\n\n".join(row["src"] for row in rows[:SENTENCES])
        urllib3.request("POST", f"{url}/translate", json={"text": text, "to": "fr"}, timeout=60)
        starts.append((healthy, time.perf_counter() - start))
        server.kill()
    print(
        "5 starts: healthy after {:.2f} s, first bulletin after {:.2f} s (medians)".format(
            *map(median, zip(*starts, strict=True))
        )
    )
    server, url = started(model, work / "edits.sqlite", options)
    try:
        with ThreadPoolExecutor(CLIENTS) as pool:
            results = [
                result
                for own in pool.map(lambda seed: client(url, rows, seed, seconds), range(CLIENTS))
                for result in own
            ]
        stored = urllib3.request("GET", f"{url}/edits?limit=0").json()["total"]
    finally:
        server.kill()
    usage = os.wait4(server.pid, 0)[2]
    print(f"the server used {usage.ru_utime + usage.ru_stime:.1f} CPU s")
    for path in ("/translate", "/edits"):
        times = [time for asked, _, time in results if asked == path]
        statuses = dict(Counter(status for asked, status, _ in results if asked == path))
        slow = quantiles(times, n=20)[-1]
        print(f"{path}: statuses {statuses}, median {median(times):.3f} s, 95th percentile {slow:.3f} s")
    print(f"{stored} edits are stored")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `corpusprep serve`.")
    parser.add_argument("model", type=Path, help="an English-French model in both directions")
    parser.add_argument("test", type=Path, help="a Parquet file of sentences")
    parser.add_argument("--seconds", type=float, default=60)
    arguments, others = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        main(arguments.model, arguments.test, arguments.seconds, others, Path(folder))
