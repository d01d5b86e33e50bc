"""`appledial deck`."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TextIO

import click
import msgspec

from appledial.commands import deck_report
from appledial.decks.export import to_csv
from appledial.errors import Refused


def _deck_options(command: Callable[..., None]) -> Callable[..., None]:
    files = click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path))
    encoding = click.option(
        "--encoding", metavar="NAME", help="The files' text encoding, such as cp1251."
    )
    packs = click.option(
        "--pack", "packs", metavar="NAME", multiple=True, help="Only this pack. May be repeated."
    )
    return files(encoding(packs(command)))


@click.group()
def deck() -> None:
    """Check and export decks for Rotten Apples."""


@deck.command()
@_deck_options
@click.option("--json", "as_json", is_flag=True, help="Print every card and fault as JSON.")
def check(
    files: tuple[Path, ...], encoding: str | None, packs: tuple[str, ...], as_json: bool
) -> None:
    """Count a deck's cards and list what was skipped.

    Reads text, CSV, TSV, xlsx and JSON files as one deck; with no FILE, the built-in deck.
    """
    found = deck_report.check(files, encoding, packs)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(deck_report.as_json(found))))
    else:
        _show([*deck_report.counts(found), *deck_report.faults(found)], sys.stdout)


@deck.command()
@_deck_options
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write to this new file, not to standard output.",
)
def export(
    files: tuple[Path, ...], encoding: str | None, packs: tuple[str, ...], output: Path | None
) -> None:
    """Write a deck as CSV, to edit in a spreadsheet.

    Reads the files as one deck; with no FILE, the built-in deck.
    """
    found = deck_report.check(files, encoding, packs)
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
