"""`appledial deck`."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO, get_args

import click
import msgspec
from msgspec.structs import replace

from appledial.commands import deck_report
from appledial.decks.export import to_csv
from appledial.decks.labels import ROLES, kind_named, read_roles, read_row_count
from appledial.decks.markup import quote
from appledial.decks.questions import Bullets, Kind, Layout, Told, TypeMeaning, name_key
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
        "--blank", metavar="MARK", help="What marks a blank in these files, such as ... or %s."
    ),
    click.option(
        "--bullets",
        type=click.Choice(get_args(Bullets)),
        help="What to do with the bullets or numbers that open most cards.",
    ),
    click.option(
        "--columns",
        metavar="[SHEET=]ROLE,...",
        multiple=True,
        help=f"What a table's columns hold, from the left: {', '.join(ROLES)}.",
    ),
    click.option(
        "--header-rows",
        metavar="[SHEET=]N",
        multiple=True,
        help="With --columns, the rows above the cards. 1 unless given.",
    ),
    click.option(
        "--type",
        "types",
        metavar="WORD=KIND",
        multiple=True,
        help="What a word in a type column means: prompt, answer or ignore. May be repeated.",
    ),
    click.option(
        "--skip-sheet",
        "skipped_sheets",
        metavar="SHEET",
        multiple=True,
        help="Leave this sheet of a workbook out. May be repeated.",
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
    blank: str | None,
    bullets: Bullets | None,
    **table_options: Sequence[str],
) -> deck_report.Check:
    told = replace(_about_tables(**table_options), blank=blank, bullets=bullets)
    kinds: dict[Kind | None, Sequence[Path]] = {None: files, "prompt": prompts, "answer": answers}
    each = [(path, replace(told, kind=kind)) for kind in kinds for path in kinds[kind]]
    return deck_report.check(each, encoding, packs)


def _about_tables(
    columns: Sequence[str],
    header_rows: Sequence[str],
    types: Sequence[str],
    skipped_sheets: Sequence[str],
) -> Told:
    roles = {sheet: read_roles(value) for sheet, value in _by_name(columns).items()}
    above = {sheet: read_row_count(value) for sheet, value in _by_name(header_rows).items()}
    meanings = {word: _meaning(word, value) for word, value in _by_name(types).items()}
    usual_roles = roles.pop("", ())
    usual_above = above.pop("", 1)
    if lacking := [sheet for sheet in above if sheet not in roles]:
        raise Refused(f"The sheet {quote(lacking[0])} has --header-rows, but no --columns.")
    sheets = {name: Layout(roles[name], above.get(name, usual_above), meanings) for name in roles}
    sheets |= {name_key(name): Layout(left_out=True) for name in skipped_sheets}
    if "" in sheets:
        raise Refused("--skip-sheet needs the name of a sheet.")
    return Told(usual_roles, usual_above, meanings, sheets=sheets)


def _by_name(values: Sequence[str]) -> dict[str, str]:
    """Each "NAME=VALUE" as a key and its value. The key of a bare "VALUE" is empty."""
    split = (value.rpartition("=") for value in values)
    return {name_key(name): value for name, _, value in split}


def _meaning(word: str, written: str) -> TypeMeaning:
    if word and (kind := kind_named(written)):
        return kind
    if word and name_key(written) == "ignore":
        return "ignore"
    raise Refused("--type takes a word and prompt, answer or ignore, as in --type Setup=prompt.")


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
