"""What is generated as text: the manual's parts and pin tables, and the map of the header."""

import re
from collections import Counter
from html import escape
from pathlib import Path

from hardware.wiring.harness import Wire

FIVE_VOLT_PINS = (2, 4)
PALE = {"white", "yellow", "green", "orange", "grey"}
STEP = 44


def _table(headings: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] * len(headings)
    return "".join(f"| {' | '.join(row)} |\n" for row in [headings, rule, *rows])


def pin_table(wires: list[Wire]) -> str:
    rows = [
        [wire.part, wire.part_pin, str(wire.header_pin), wire.pi_name, wire.colour]
        for wire in wires
    ]
    return _table(["Part", "Part's pin", "Pi header pin", "BCM name", "Wire"], rows)


def basic_parts_table(parts: Counter[str]) -> str:
    return _table(["Count", "Part"], [[str(count), part] for part, count in parts.items()])


def extra_parts_table(parts_by_purpose: dict[str, Counter[str]]) -> str:
    rows = []
    for purpose, parts in parts_by_purpose.items():
        label = purpose
        for part, count in parts.items():
            rows.append([label, str(count), part])
            label = ""  # Only the first row of a group names its purpose.
    return _table(["For", "Count", "Part"], rows)


def with_tables(path: Path, tables: dict[str, str]) -> str:
    """The page's text, with each table put between its `<!-- name -->` and `<!-- /name -->`."""
    text = path.read_text(encoding="utf-8")
    for name, table in tables.items():
        found = re.search(rf"<!-- {name} -->\n(.*?)<!-- /{name} -->", text, re.DOTALL)
        if not found:
            raise ValueError(f"{path.name} has lost its <!-- {name} --> or <!-- /{name} --> line.")
        text = text[: found.start(1)] + table + text[found.end(1) :]
    return text


def _pin(number: int, wires: list[Wire]) -> str:
    """One pin and its label: even pins are the outer row, drawn on top."""
    outer = number % 2 == 0
    x, y = 90 + (number - 1) // 2 * STEP, 190 if outer else 190 + STEP
    here = [wire for wire in wires if wire.header_pin == number]
    fill = here[0].rgb if here else "#3f8d5f"
    ink = "#000" if here and here[0].colour in PALE else "#fff"
    label = " and ".join(
        wire.part if wire.part == "Button" else f"{wire.part} {wire.part_pin}" for wire in here
    )
    style = 'fill="#666"' if here and here[0].optional else 'font-weight="bold"'
    if number in FIVE_VOLT_PINS:
        label, style = "5 V: never", 'fill="#c00"'
    shape = f'x="{x - 16}" y="{y - 16}" width="32" height="32" rx="{0 if number == 1 else 16}"'
    svg = (
        f'<rect {shape} fill="{fill}" stroke="#123"/>'
        f'<text x="{x}" y="{y + 5}" text-anchor="middle" fill="{ink}">{number}</text>'
    )
    if label:
        place = f"translate({x + 5} {y - 36 if outer else y + 92}) rotate(-90)"
        anchor = "start" if outer else "end"
        svg += f'<text transform="{place}" text-anchor="{anchor}" {style}>{escape(label)}</text>'
    return svg


def header_map(wires: list[Wire]) -> str:
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 40 1020 450" '
        'font-family="sans-serif" font-size="15">',
        "<title>The Pi's header from above, with the wire for each pin</title>",
        '<rect y="40" width="1020" height="450" fill="#fff"/>',
        '<rect x="20" y="162" width="980" height="154" rx="18" fill="#2f7d4f"/>',
        '<text x="36" y="296" fill="#fff">← the end with the microSD card</text>',
        '<text x="984" y="296" text-anchor="end" fill="#fff">'
        "the USB ports are on the far edge ↓</text>",
        *(_pin(number, wires) for number in range(1, 41)),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
