"""`appledial deck`."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO

import click
import msgspec

from appledial.commands import deck_report
from appledial.decks.draft import Kind, Told, Unclear
from appledial.decks.export import to_csv
from appledial.decks.labels import ROLES, read_roles
from appledial.errors import Refused

_PATH = click.Path(path_type=Path)
_DECK_OPTIONS = (
    click.argument("files", metavar="[FILE]...", nargs=-1, type=_PATH),
    click.option("--encoding", metavar="NAME", help="The files' text encoding, such as cp1251."),
    click.option(
        "--pack", "packs", metavar="NAME", multiple=True, help="Only this pack. May be repeated."
    ),
    *(
        click.option(
            f"--{kind}", metavar="FILE", multiple=True, type=_PATH, help=f"A file of {kind}."
        )
        for kind in ("prompts", "answers")
    ),
    click.option(
        "--columns",
        metavar="ROLE,...",
        default="",
        help=f"What a table's columns hold, from the left: {', '.join(ROLES)}.",
    ),
    click.option(
        "--header-rows",
        metavar="N",
        type=click.IntRange(0),
        default=1,
        help="With --columns, the rows above the cards. 1 unless given.",
    ),
)


def _deck_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_DECK_OPTIONS):
        command = option(command)
    return command


def _read(
    files: Sequence[Path],
    prompts: Sequence[Path],
    answers: Sequence[Path],
    encoding: str | None,
    packs: Sequence[str],
    columns: str,
    header_rows: int,
) -> deck_report.Check:
    roles = read_roles(columns)
    kinds: dict[Kind | None, Sequence[Path]] = {None: files, "prompt": prompts, "answer": answers}
    told = [(path, Told(kind, roles, header_rows)) for kind in kinds for path in kinds[kind]]
    try:
        return deck_report.check(told, encoding, packs)
    except Unclear as why:
        raise Refused(
            f"{why}\nTo name the columns from the left: --columns answer,ignore --header-rows 1"
        ) from None


@click.group()
def deck() -> None:
    """Check and export decks for Rotten Apples."""


@deck.command()
@_deck_options
@click.option("--json", "as_json", is_flag=True, help="Print every card and fault as JSON.")
def check(as_json: bool, **options: Any) -> None:
    """Count a deck's cards and list what was skipped.

    Reads text, CSV, TSV, xlsx and JSON files as one deck; with no FILE, the built-in deck.
    """
    found = _read(**options)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(deck_report.as_json(found))))
    else:
        _show([*deck_report.counts(found), *deck_report.faults(found)], sys.stdout)


@deck.command()
@_deck_options
@click.option(
    "--output",
    "-o",
    type=_PATH,
    metavar="FILE",
    help="Write to this new file, not to standard output.",
)
def export(output: Path | None, **options: Any) -> None:
    """Write a deck as CSV, to edit in a spreadsheet.

    Reads the files as one deck; with no FILE, the built-in deck.
    """
    found = _read(**options)
    if output is None:
        click.echo(to_csv(found.deck), nl=False)
    else:
        _write_new(output, to_csv(found.deck))
        _show([f"Wrote {output}.", "", *deck_report.counts(found)], sys.stderr)
    _show(deck_report.faults(found), sys.stderr)


def _write_new(path: Path, data: bytes) -> None:
    """Never replaces a file: it could be the deck's source, with cards that were skipped."""
    created = False
    try:
        with path.open("xb") as file:
            created = True
            file.write(data)
    except FileExistsError:
        raise Refused(f"{path} already exists. Choose another name, or delete it.") from None
    except OSError as error:
        if created:
            path.unlink()
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None


def _show(lines: Iterable[str], stream: TextIO) -> None:
    # A pipe on Windows has a narrow code page, and a card may be in any script.
    encoding = stream.encoding or "utf-8"
    for line in lines:
        click.echo(line.encode(encoding, "replace").decode(encoding), stream)
