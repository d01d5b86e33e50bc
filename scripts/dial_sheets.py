"""For translators: draws the dial's screens in one language, and lists the words that do not fit.

    .venv/bin/python -m scripts.dial_sheets de /tmp/sheets

It reads the `.po` files as they are now. The status is 1 if any words do not fit.
"""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from msgspec.structs import replace
from PIL import Image

from appledial_firmware import gallery
from appledial_firmware.drawing.layouts import draw
from appledial_languages import ENGLISH, Language, language
from appledial_languages.catalogues import MORE_LANGUAGES
from languages.compiling import LANGUAGES, compile_languages
from tests.support.fit import misfits, watching

_COLUMNS = 5
_PER_SHEET = 30


def frames(all_sights: list[Any], spoken: Language) -> dict[str, Image.Image]:
    """Each page of each sight that has some words which no earlier sight had."""
    seen: set[str] = set()
    pictures: dict[str, Image.Image] = {}
    for sight in all_sights:
        view = sight.view_in(spoken)
        with watching() as drawing_of:
            drawing = drawing_of(view)
        words = {"".join(filter(str.isalpha, text)) for text in drawing.texts}
        if words <= seen:
            continue
        seen |= words
        pages = [draw(replace(view, page=page, note_page=page)) for page in range(3)]
        for picture in {page.tobytes(): page for page in pages}.values():
            pictures[f"{len(pictures) + 1} {sight.name}"] = picture
    return pictures


@click.command(help=__doc__)
@click.argument("code")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(code: str, folder: Path) -> None:
    os.environ["LANGUAGE"] = "en"  # The walk chooses options by their English labels.
    with TemporaryDirectory() as scratch:
        if code != ENGLISH.code:
            _install(code, Path(scratch, "languages"))
        _draw_and_check(code, Path(scratch), folder)


def _install(code: str, folder: Path) -> None:
    """Compile one language aside, so that the checkout stays as it is."""
    if not (LANGUAGES / code / "LC_MESSAGES/messages.po").exists():
        raise click.BadParameter(f"{LANGUAGES / code} has no LC_MESSAGES/messages.po.")
    shutil.copytree(LANGUAGES / code, folder / code)
    compile_languages(folder)
    os.environ[MORE_LANGUAGES] = str(folder)


def _draw_and_check(code: str, scratch: Path, folder: Path) -> None:
    # Imported only now, since importing the table settles which languages there are.
    from tests.support.dial_sights import sights

    all_sights = sights(scratch)
    pictures = list(frames(all_sights, language(code)).items())
    folder.mkdir(parents=True, exist_ok=True)
    for number, first in enumerate(range(0, len(pictures), _PER_SHEET), start=1):
        sheet = gallery.sheet(dict(pictures[first : first + _PER_SHEET]), _COLUMNS)
        sheet.save(folder / f"{code}-{number:02}.png")
    faults = misfits(all_sights, language(code))
    for fault in faults:
        click.echo(fault)
    click.echo(f"{len(pictures)} screens are in {folder}. Words that do not fit: {len(faults)}.")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
