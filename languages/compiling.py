"""Compiles each language's `.po` files. Hatch runs this for every wheel and every install.

A language gets a `.mo` file for each catalogue, and three smaller files:

    pages.js         The messages that the pages' scripts use, for `shared/words.js`.
    own_name.txt     What the language calls itself, for menus.
    deck_labels.mo   The words for a deck file's headings.

The table reads the last two of every language, and so need not load catalogues that nobody reads.
"""

import json
import os
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LANGUAGES = Path(__file__).parent / "appledial_languages"


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: str | list[str] | tuple[str, ...] | None) -> list[str]:
    """Each plural form of a message's English or of its translation, or else its only form."""
    if isinstance(text, list | tuple):
        return list(text)
    return [text or ""]


def has_its_values(message: Message) -> bool:
    """Whether each form of the translation has the very `{values}` that the English has."""
    try:
        wanted = _values(forms(message.id)[-1])
        return all(_values(translation) == wanted for translation in forms(message.string))
    except ValueError:  # A brace is unmatched.
        return False


def _values(text: str) -> set[tuple[str | None, ...]]:
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def compile_languages(folder: Path) -> None:
    for path in folder.glob("*/LC_MESSAGES/*.po"):
        catalogue = read_catalogue(path)
        for message in catalogue:
            if message.id and not has_its_values(message):
                message.flags.add("fuzzy")  # It stays in English, and cannot break a game.
        _replace(path.with_suffix(".mo"), _as_mo(catalogue))
        if path.stem == "messages":
            _replace(path.with_name("deck_labels.mo"), _as_mo(_deck_labels(catalogue)))
            _replace(path.parents[1] / "pages.js", _pages_script(catalogue).encode())
            _replace(path.parents[1] / "own_name.txt", _own_name(path.parents[1].name).encode())


def _as_mo(catalogue: Catalog) -> bytes:
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def _deck_labels(catalogue: Catalog) -> Catalog:
    """The messages of `decks/translated_labels.py`, by their English alone."""
    labels = Catalog(fuzzy=False)
    for message in catalogue:
        if message.context == "deck labels" and not message.fuzzy:
            labels.add(message.id, message.string)
    return labels


def _own_name(code: str) -> str:
    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


def _replace(path: Path, content: bytes) -> None:
    """Written aside first: a table may be reading the old file, and `sudo` may have made it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def _pages_script(catalogue: Catalog) -> str:
    """Each message is keyed as in a `.mo` file. gettext's plural rule is also valid JavaScript."""
    messages = {}
    for message in catalogue:
        in_a_script = any(file.endswith(".js") for file, _ in message.locations)
        translations = forms(message.string)
        if in_a_script and all(translations) and not message.fuzzy:
            key = forms(message.id)[0]
            if message.context:
                key = f"{message.context}\x04{key}"
            messages[key] = translations
    as_json = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    plural_form = f"(n) => Number({catalogue.plural_expr})"
    return f"var CATALOGUE = {{ pluralForm: {plural_form}, messages: {as_json} }};\n"


class CompileLanguages(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_languages(LANGUAGES)
