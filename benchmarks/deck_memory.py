"""The table's peak memory with large decks, in `appledial play --no-dial` with eight phones.

- An evening is an upload of 30,000 cards, three whole games, and then 12 people reading those games
  in the history at once.
- A file at the limit is one upload of 7 to 8 MB: 100,000 short cards or 8,500 long ones. Each card
  has an emoji, which makes Python's strings four times as large. A workbook holds as much text,
  zipped.
"""

import csv
import io
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import openpyxl
from msgspec import Struct

from appledial.decks.cards import mix
from appledial.decks.limits import MAX_CARDS, MAX_DECK_BYTES
from appledial.decks.reading import builtin
from benchmarks import decks, moves, processes
from benchmarks.phones import Phones
from benchmarks.processes import Program

READERS = 12
_GAMES = 3
_FEW = 8_500
"""About the fewest cards that can fill a file."""

Rows = list[tuple[str, str]]


class Figures(Struct):
    """Peak resident sizes, in megabytes."""

    evenings: dict[str, float]
    """By the format of the deck."""
    uploads: dict[str, float]
    """By the names in `AT_THE_LIMIT`."""


def _text(rows: Rows) -> bytes:
    lines = ["[prompts]", *(text for kind, text in rows if kind == "prompt")]
    lines += ["[answers]", *(text for kind, text in rows if kind == "answer")]
    return b"\n".join(line.encode() for line in lines)


def _csv(rows: Rows) -> bytes:
    out = io.TextIOWrapper(data := io.BytesIO(), "utf-8", newline="")
    csv.writer(out).writerows([("type", "text"), *rows])
    out.flush()
    return data.getvalue()


def _json(rows: Rows) -> bytes:
    black = [{"text": text, "pick": 1} for kind, text in rows if kind == "prompt"]
    white = [{"text": text} for kind, text in rows if kind == "answer"]
    return json.dumps([{"black": black, "white": white}], ensure_ascii=False).encode()


def _xlsx(rows: Rows) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [("type", "text"), *rows]:
        sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


AT_THE_LIMIT: dict[str, tuple[str, Callable[[Rows], bytes], int, int]] = {
    "Text, short cards": ("txt", _text, MAX_CARDS, MAX_DECK_BYTES),
    "Text, long cards": ("txt", _text, _FEW, MAX_DECK_BYTES),
    "CSV, short cards": ("csv", _csv, MAX_CARDS, MAX_DECK_BYTES),
    "JSON, short cards": ("json", _json, MAX_CARDS, MAX_DECK_BYTES - 5 * MAX_CARDS),
    "xlsx, short cards": ("xlsx", _xlsx, MAX_CARDS, MAX_DECK_BYTES),
}
"""Each file's suffix, writer, number of cards and bytes of text."""


def measure(folder: Path, cards: int = 30_000) -> Figures:
    files = decks.write(folder, cards)
    evenings = {name: evening(folder / name, file) for name, file in files.items()}
    uploads = {}
    for name, (suffix, write, count, size) in AT_THE_LIMIT.items():
        data = write(rows(size, count))
        with processes.companion(folder / name, "--no-dial") as server:
            with closing(Phones(server)) as phones:
                _upload(server, phones, f"big.{suffix}", data)
            uploads[name] = server.peak_megabytes()
    return Figures(evenings, uploads)


def rows(size: int, cards: int) -> Rows:
    """Cards of about `size` bytes in all, cut from the built-in deck, each with an emoji."""
    words = " ".join(mix(builtin()).answers).encode("ascii", "ignore").decode().replace("\n", " ")
    length = size // cards - 26
    starts = cycle(range(0, len(words) - length, 7))
    return [
        (
            "answer" if number % 4 else "prompt",
            f"{number}’s {words[start : start + length].strip()}🍎"
            + ("." if number % 4 else " _?"),
        )
        for number, start in enumerate(islice(starts, cards))
    ]


def evening(folder: Path, deck: Path) -> float:
    with processes.companion(folder, "--no-dial") as server, closing(Phones(server)) as phones:
        _upload(server, phones, deck.name, deck.read_bytes())
        for _ in range(_GAMES):
            phones.start()
            while not phones.game["outcome"]:
                moves.play([phones], 1)
        _read_history(server)
        return server.peak_megabytes()


def _upload(server: Program, phones: Phones, name: str, data: bytes) -> None:
    """Upload a deck. The phones keep pinging, as the pages do, or the table would drop them."""
    with ThreadPoolExecutor() as host:
        path = f"/api/decks?name={name}"
        sent = host.submit(server.request, "POST", path, phones.host_cookie, data)
        while wait([sent], timeout=5).not_done:
            phones.catch_up()
    sent.result()
    phones.catch_up()


def _read_history(server: Program) -> None:
    def read(reader: int) -> None:
        server.get("/api/history")
        for game in range(_GAMES):
            server.get(f"/api/history/{(reader + game) % _GAMES + 1}")

    with ThreadPoolExecutor(READERS) as readers:
        list(readers.map(read, range(READERS)))
