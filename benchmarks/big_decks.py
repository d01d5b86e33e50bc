"""The companion's peak memory through an evening with a 23 MB deck, in each shape and format."""

import csv
import io
import json
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter

import openpyxl
from msgspec import Struct

from appledial.decks.cards import mix
from appledial.decks.reading import builtin
from benchmarks import moves, processes
from benchmarks.figures import Pair, in_turn
from benchmarks.phones import Phones
from benchmarks.processes import Program

READERS = 12
_SIZE = 23_000_000
_GAMES, _MOVES = 3, 40
_MANY, _FEW = 99_000, 23_500
"""Near the most cards that a file may hold, and about the fewest that can fill it."""

Rows = list[tuple[str, str]]


class Figures(Struct):
    peaks: dict[str, dict[str, float]]
    """For each deck, the peak in megabytes by the end of each stage."""
    account: Pair
    """A game's account, dealt from many cards against a hundredth as many of the same length."""
    load_average: float


def _text(rows: Rows) -> bytes:
    lines = ["[prompts]", *(text for kind, text in rows if kind == "prompt")]
    lines += ["[answers]", *(text for kind, text in rows if kind == "answer")]
    return b"\n".join(line.encode() for line in lines)


def _csv(rows: Rows, encoding: str = "utf-8") -> bytes:
    out = io.TextIOWrapper(data := io.BytesIO(), encoding, "replace", newline="")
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


DECKS: dict[str, tuple[str, Callable[[Rows], bytes], int, int]] = {
    "Text, short cards": ("txt", _text, _MANY, 100),
    "Text, long cards": ("txt", _text, _FEW, 100),
    "CSV, short cards": ("csv", _csv, _MANY, 100),
    "CSV, long cards": ("csv", _csv, _FEW, 100),
    "CSV in Windows-1252, short cards": ("csv", lambda rows: _csv(rows, "cp1252"), _MANY, 100),
    "JSON, short cards": ("json", _json, _MANY, 100),
    "JSON, long cards": ("json", _json, _FEW, 100),
    "xlsx, short cards": ("xlsx", _xlsx, _MANY, 100),
    "xlsx, long cards": ("xlsx", _xlsx, _FEW, 100),
    "JSON, short cards, an emoji on each": ("json", _json, _MANY, 1),
}
"""Each one's suffix, writer and number of cards, and how many cards there are to an emoji."""


def measure(folder: Path) -> Figures:
    peaks = {}
    for name, (suffix, write, cards, to_an_emoji) in DECKS.items():
        data = write(rows(_SIZE, cards, to_an_emoji))
        peaks[name] = evening(folder / name, f"big.{suffix}", data)
    account = _accounts(folder)
    return Figures(peaks, account, round(os.getloadavg()[0], 1))


def rows(size: int, cards: int, to_an_emoji: int) -> Rows:
    """Cards of the built-in deck's words. Python holds a text in two bytes a letter if it has a
    curly quote, as all of these do, and in four if it has an emoji."""
    words = " ".join(mix(builtin()).answers).encode("ascii", "ignore").decode().replace("\n", " ")
    length = size // cards - 16
    starts = cycle(range(0, len(words) - length, 7))
    return [
        (
            "answer" if number % 4 else "prompt",
            f"{number}’s {words[start : start + length].strip()}"
            + ("" if number % to_an_emoji else "🍎")
            + ("." if number % 4 else " _?"),
        )
        for number, start in enumerate(islice(starts, cards))
    ]


def evening(folder: Path, name: str, data: bytes) -> dict[str, float]:
    """Two processes, one after the other, so the peak starts afresh at the restart."""
    with processes.companion(folder, "--no-dial") as server, closing(Phones(server)) as phones:
        peaks = {stage: server.peak_megabytes() for stage in _stages(server, phones, name, data)}
    with processes.companion(folder, "--no-dial") as server:
        _read_history(server)
        return peaks | {"Restart": server.peak_megabytes()}


def _stages(server: Program, phones: Phones, name: str, data: bytes) -> Iterator[str]:
    _upload(server, phones, name, [data])
    yield "Upload"
    for _ in range(_GAMES):
        _play(phones)
    yield f"{_GAMES} games"
    _read_history(server)
    yield f"{READERS} readers"
    for path in ("/export/deck.csv", "/export/games/1.jsonl"):
        server.get(path, phones.host_cookie)
    yield "Exports"
    phones.start()
    _upload(server, phones, name, [data, data])
    yield "Two uploads in mid-game"


def _upload(server: Program, phones: Phones, name: str, files: list[bytes]) -> None:
    """All at once. Meanwhile the phones ping, as the pages do, or the table would drop them."""
    path = f"/api/decks?name={name}"
    with ThreadPoolExecutor() as hosts:
        sent = [hosts.submit(server.request, "POST", path, phones.host_cookie, f) for f in files]
        while wait(sent, timeout=5).not_done:
            phones.catch_up()
    for upload in sent:
        upload.result()


def _play(phones: Phones) -> None:
    moves.play([phones], _MOVES)
    phones.host("stop")


def _read_history(server: Program) -> None:
    def read(reader: int) -> None:
        server.get("/api/history")
        for game in range(_GAMES):
            server.get(f"/api/history/{(reader + game) % _GAMES + 1}")

    with ThreadPoolExecutor(READERS) as readers:
        list(readers.map(read, range(READERS)))


def _accounts(folder: Path) -> Pair:
    seconds: list[list[float]] = [[], []]
    with (
        processes.companion(folder / "large", "--no-dial") as large,
        processes.companion(folder / "small", "--no-dial") as small,
    ):
        deck = rows(_SIZE, _MANY, 100)
        for server, its in ((large, deck), (small, deck[: _MANY // 100])):
            with closing(Phones(server)) as phones:
                _upload(server, phones, "deck.txt", [_text(its)])
                _play(phones)
        for side in in_turn((0, 1), 50):
            began = perf_counter()
            (large, small)[side].get("/api/history/1")
            seconds[side].append(perf_counter() - began)
    return Pair.of(*seconds)
