"""`appledial deck check` and `appledial deck export`, which read deck files with the same flags."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO, get_args

import click
import msgspec
from msgspec.structs import replace

from appledial.commands import deck_report
from appledial.commands.deck_files import CheckedDeck, DeckFile, check_files
from appledial.decks.export import to_csv
from appledial.decks.labels import ROLES, kind_named, read_roles, read_row_count
from appledial.decks.markup import quote
from appledial.decks.questions import Bullets, ImportOptions, Layout, TypeMeaning, label_key
from appledial.errors import Refused
from appledial_languages import ENGLISH, codes, language, verbatim

_PATH = click.Path(path_type=Path)
_DECK_OPTIONS = (
    click.argument("files", metavar="[FILE]...", nargs=-1, type=_PATH),
    click.option("--encoding", metavar="NAME", help="The files' text encoding, such as cp1251."),
    click.option(
        "--pack", "packs", metavar="NAME", multiple=True, help="Only this pack. May be repeated."
    ),
    click.option(
        "--language",
        "language_code",
        metavar="CODE",
        default=ENGLISH.code,
        help="Give the Family pack's cards in this language, such as de.",
    ),
    click.option("--prompts", metavar="FILE", multiple=True, type=_PATH, help="A file of prompts."),
    click.option("--answers", metavar="FILE", multiple=True, type=_PATH, help="A file of answers."),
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
    """A decorator that adds all of `_DECK_OPTIONS`, as if they were stacked above the command."""
    for option in reversed(_DECK_OPTIONS):
        command = option(command)
    return command


def _read_deck(
    files: Sequence[Path],
    prompts: Sequence[Path],
    answers: Sequence[Path],
    encoding: str | None,
    packs: Sequence[str],
    language_code: str,
    blank: str | None,
    bullets: Bullets | None,
    **table_flags: Sequence[str],
) -> CheckedDeck:
    """Read the deck that the flags in `_DECK_OPTIONS` describe."""
    if language_code not in codes():
        why = f"{quote(language_code)} is not a language here. Choose from: {', '.join(codes())}."
        raise Refused(verbatim(why))
    options = replace(_options_for_tables(**table_flags), blank=blank, bullets=bullets)
    deck_files = [DeckFile(path, options) for path in files]
    deck_files += [DeckFile(path, replace(options, kind="prompt")) for path in prompts]
    deck_files += [DeckFile(path, replace(options, kind="answer")) for path in answers]
    return check_files(deck_files, encoding, packs, language(language_code))


def _options_for_tables(
    columns: Sequence[str],
    header_rows: Sequence[str],
    types: Sequence[str],
    skipped_sheets: Sequence[str],
) -> ImportOptions:
    """Read the flags that say how a table of cards, such as a CSV file or a sheet, is laid out."""
    roles = {sheet: read_roles(value) for sheet, value in _by_name(columns).items()}
    row_counts = {sheet: read_row_count(value) for sheet, value in _by_name(header_rows).items()}
    meanings = {word: _read_meaning(word, value) for word, value in _by_name(types).items()}
    # A value with no "SHEET=" in front is the default for the sheets that are not named.
    default_roles = roles.pop("", ())
    default_row_count = row_counts.pop("", 1)
    for sheet in row_counts:
        if sheet not in roles:
            raise Refused(
                verbatim(f"The sheet {quote(sheet)} has --header-rows, but no --columns.")
            )

    layouts = {}
    for sheet in roles:
        layouts[sheet] = Layout(roles[sheet], row_counts.get(sheet, default_row_count), meanings)
    for sheet in map(label_key, skipped_sheets):
        if not sheet:
            raise Refused(verbatim("--skip-sheet needs the name of a sheet."))
        layouts[sheet] = Layout(left_out=True)
    return ImportOptions(default_roles, default_row_count, meanings, sheets=layouts)


def _by_name(arguments: Sequence[str]) -> dict[str, str]:
    """Each "NAME=VALUE" as a key and its value. A "VALUE" with no name has an empty key."""
    values = {}
    for argument in arguments:
        name, _, value = argument.rpartition("=")
        values[label_key(name)] = value
    return values


def _read_meaning(word: str, written: str) -> TypeMeaning:
    """The meaning in `--type WORD=MEANING`."""
    kind = kind_named(written)
    if word and kind:
        return kind
    if word and label_key(written) == "ignore":
        return "ignore"
    why = "--type takes a word and prompt, answer or ignore, as in --type Setup=prompt."
    raise Refused(verbatim(why))


@click.group()
def deck() -> None:
    """Check and export decks for Rotten Apples."""


@deck.command()
@_deck_options
@click.option("--json", "as_json", is_flag=True, help="Print every card and fault as JSON.")
def check(as_json: bool, **flags: Any) -> None:
    """Count a deck's cards and list what was skipped.

    Reads text, CSV, TSV, xlsx and JSON files as one deck; with no FILE, the built-in deck.
    """
    checked = _read_deck(**flags)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(deck_report.as_json(checked), enc_hook=str)))
    else:
        _print_lines(deck_report.count_lines(checked), sys.stdout)
        _print_lines(deck_report.problem_lines(checked), sys.stdout)


@deck.command()
@_deck_options
@click.option(
    "--output",
    "-o",
    type=_PATH,
    metavar="FILE",
    help="Write to this new file, not to standard output.",
)
def export(output: Path | None, **flags: Any) -> None:
    """Write a deck as CSV, to edit in a spreadsheet.

    Reads the files as one deck; with no FILE, the built-in deck.
    """
    checked = _read_deck(**flags)
    if output is None:
        click.echo(to_csv(checked.deck), nl=False)
    else:
        _write_new_file(output, to_csv(checked.deck))
        _print_lines([f"Wrote {output}.", "", *deck_report.count_lines(checked)], sys.stderr)
    _print_lines(deck_report.problem_lines(checked), sys.stderr)


def _write_new_file(path: Path, data: bytes) -> None:
    """Write a file that does not exist yet.

    An existing file could be the deck's source, and replacing it would lose the skipped cards.
    """
    created = False
    try:
        with path.open("xb") as file:
            created = True
            file.write(data)
    except FileExistsError:
        why = f"{path} already exists. Choose another name, or delete it."
        raise Refused(verbatim(why)) from None
    except OSError as error:
        if created:
            path.unlink()
        raise Refused(verbatim(f"Cannot write {path}: {error.strerror}.")) from None


def _print_lines(lines: Iterable[str], stream: TextIO) -> None:
    # Characters that the stream cannot encode, as in a pipe on Windows, are printed as "?".
    encoding = stream.encoding or "utf-8"
    for line in lines:
        click.echo(line.encode(encoding, "replace").decode(encoding), stream)
