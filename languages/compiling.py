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
from typing import Any

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LANGUAGES = Path(__file__).parent / "appledial_languages"


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compile_languages(folder: Path) -> None:
    for path in folder.glob("*/LC_MESSAGES/*.po"):
        catalogue = read_catalogue(path)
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
        forms = message.string if message.pluralizable else [message.string]
        if in_a_script and forms and all(forms) and not message.fuzzy:
            key = message.id[0] if message.pluralizable else message.id
            if message.context:
                key = f"{message.context}\x04{key}"
            messages[key] = forms
    as_json = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    plural_form = f"(n) => Number({catalogue.plural_expr})"
    return f"var CATALOGUE = {{ pluralForm: {plural_form}, messages: {as_json} }};\n"


class CompileLanguages(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_languages(LANGUAGES)
