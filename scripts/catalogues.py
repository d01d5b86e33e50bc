"""Bring each language's `messages.po` up to date with the source, and list what is wrong in it.

python -m scripts.catalogues        every language
python -m scripts.catalogues it     one language, which is begun if it is new
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel import localedata
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from appledial.web import pages
from languages.compiling import LANGUAGES, compile_languages, forms, has_its_values, read_catalogue

ROOT = Path(__file__).resolve().parent.parent
_CALLS = {
    "msg": None,
    "msgWith": None,
    "msg_in": ((1, "c"), 2),
    "msgIn": ((1, "c"), 2),
    "plural": (1, 2),
}
"""The functions that make a message, with the places of their English and their context."""
_UNTRANSLATED = "Not translated"
_TAG = re.compile(r"<[^<>]*>|[<>]")


def source_files() -> list[Path]:
    packages = ("companion", "firmware", "languages/appledial_languages")
    paths = (path for package in packages for path in (ROOT / package).rglob("*.*"))
    wanted = (path for path in paths if path.suffix in (".py", ".js", ".html"))
    return sorted(path for path in wanted if path.name != "pages.js")


def extract() -> Catalog:
    """Every message in the source, with the files that it is in."""
    template = Catalog()
    for path in source_files():
        location = [(path.relative_to(ROOT).as_posix(), 0)]
        if path.suffix == ".html":
            for mark in pages.MESSAGE.finditer(path.read_text("utf-8")):
                template.add(pages.english_of(mark), locations=location)
        else:
            for _line, english, comments, context in calls_in(path):
                template.add(english, locations=location, auto_comments=comments, context=context)
    return template


def calls_in(path: Path) -> list[tuple[int, str | tuple[str, ...], list[str], str | None]]:
    method = "python" if path.suffix == ".py" else "javascript"
    return extract_from_file(method, path, _CALLS, ["Translators:"], strip_comment_tags=True)


def catalogue_path(code: str) -> Path:
    return LANGUAGES / code / "LC_MESSAGES/messages.po"


def update(code: str, template: Catalog) -> Catalog:
    """Rewrite a catalogue. A message whose English has changed a little is kept, marked "fuzzy"."""
    path = catalogue_path(code)
    if path.exists():
        catalogue = read_catalogue(path)
    else:
        catalogue = Catalog(code, header_comment="", project="appledial", fuzzy=False)
    catalogue.update(template, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return catalogue


def problems(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """What keeps a catalogue from being complete and true to the source."""
    for wanted in template:
        if not wanted.id:  # The header.
            continue
        message = catalogue.get(singular(wanted), wanted.context)
        if message is None or message.id != wanted.id or _files(message) != _files(wanted):
            yield f"Not up to date: {wanted.id!r}"
        elif problem := _problem_with(message, catalogue.num_plurals):
            yield f"{problem}: {wanted.id!r}"
    for message in catalogue:
        if message.id and template.get(singular(message), message.context) is None:
            yield f"No longer used: {message.id!r}"


def _problem_with(message: Message, plural_forms: int) -> str:
    english = forms(message.id)[-1]
    translations = forms(message.string)
    if not all(translations) or message.fuzzy:
        return _UNTRANSLATED
    if message.pluralizable and len(translations) != plural_forms:
        return "Wrong number of plural forms"
    if not has_its_values(message):
        return "Different {values}"
    for translation in translations:
        is_html = any(file.endswith(".html") for file in _files(message))
        if is_html and Counter(_TAG.findall(translation)) != Counter(_TAG.findall(english)):
            return "Different tags"
    return ""


def singular(message: Message) -> str:
    return forms(message.id)[0]


def _files(message: Message) -> set[str]:
    return {file for file, _line in message.locations}


def translated_codes() -> list[str]:
    return sorted(path.parents[1].name for path in LANGUAGES.glob("*/LC_MESSAGES/messages.po"))


def main(codes: list[str]) -> int:
    for code in codes:
        if not (code.isalpha() and code.islower() and localedata.exists(code)):
            sys.exit(f"{code!r} is not a language's code. Give one such as it, with no region.")
    template = extract()
    found = []
    for code in codes or translated_codes():
        found += [f"{code}: {problem}" for problem in problems(update(code, template), template)]
    found.sort(key=lambda problem: _UNTRANSLATED not in problem)  # The rarer faults come last.
    compile_languages(LANGUAGES)
    print("\n".join(found) or "Every message is translated.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
