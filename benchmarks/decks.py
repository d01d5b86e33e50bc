"""The time and memory of `appledial deck check --json FILE` on a large deck, in each format.

The whole command is measured, including Python's start-up.
"""

import csv
import json
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from time import perf_counter

import openpyxl
from msgspec import Struct

from appledial.decks.cards import mix
from appledial.decks.reading import builtin
from benchmarks import processes
from benchmarks.figures import Timing, in_turn

# The peak that wait4 reports would include this process's own, from before the exec.
_CHECK = """
import sys
from appledial.cli import main
main(["deck", "check", "--json", sys.argv[1]], standalone_mode=False)
sys.stderr.write(open("/proc/self/status").read())
"""


class Figures(Struct):
    cards: int
    load: dict[str, Timing]
    peak_megabytes: dict[str, float]


def measure(folder: Path, cards: int = 30_000, rounds: int = 5) -> Figures:
    files = write(folder, cards)
    seconds: dict[str, list[float]] = {name: [] for name in files}
    peaks = {}
    for name in in_turn(list(files), rounds):
        command = [sys.executable, "-c", _CHECK, str(files[name])]
        began = perf_counter()
        done = subprocess.run(command, capture_output=True, check=True, env=processes.ENVIRONMENT)
        seconds[name].append(perf_counter() - began)
        peaks[name] = processes.megabytes(done.stderr.decode(), "VmHWM")
        deck = json.loads(done.stdout)
        if len(deck["prompts"]) + len(deck["answers"]) != cards:
            raise AssertionError(f"Some of the {name} deck was not read.")
    return Figures(cards, {name: Timing.of(each) for name, each in seconds.items()}, peaks)


def numbered(cards: int) -> tuple[list[tuple[str, int]], list[str]]:
    """The built-in cards over and over, numbered so that none repeats. A quarter are prompts."""
    deck = mix(builtin())
    prompts = [
        (f"{number}: {card.text}", card.blanks)
        for number, card in zip(range(cards // 4), cycle(deck.prompts))
    ]
    answers = [f"{text} {n}" for n, text in zip(range(cards - len(prompts)), cycle(deck.answers))]
    return prompts, answers


def write(folder: Path, cards: int) -> dict[str, Path]:
    prompts, answers = numbered(cards)
    rows: list[tuple[object, ...]] = [("type", "text", "pick")]
    rows += [("prompt", *prompt) for prompt in prompts] + [("answer", text) for text in answers]
    files = {name: folder / f"deck.{name.lower()}" for name in ("CSV", "xlsx", "JSON", "JSON5")}
    files = {"Text": folder / "deck.txt"} | files

    lines = ["[prompts]", *(text for text, _ in prompts), "[answers]", *answers]
    files["Text"].write_text("\n".join(line.replace("\n", r"\n") for line in lines), "utf-8")
    with files["CSV"].open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(files["xlsx"])
    black = [{"text": text, "pick": blanks} for text, blanks in prompts]
    text = json.dumps([{"name": "Big", "black": black, "white": [{"text": a} for a in answers]}])
    files["JSON"].write_text(text)
    files["JSON5"].write_text("// Bare keys.\n" + text.replace('"text":', "text:"))
    return files
