"""A language that is installed in this process for the length of a block."""

import os
from contextlib import contextmanager
from unittest.mock import patch

from babel.messages import Catalog
from babel.messages.pofile import write_po

from appledial_languages import catalogues, language
from languages.compiling import compile_languages


@contextmanager
def installed(folder, code):
    """Yields the language with this code, from a folder of compiled languages."""
    try:
        with patch.dict(os.environ, {catalogues.MORE_LANGUAGES: str(folder)}):
            catalogues._installed.cache_clear()
            yield language(code)
    finally:
        catalogues._installed.cache_clear()


def italian(folder, translations):
    """A fifth language, with only these translations. A key is English, or (context, English)."""
    catalogue = Catalog("it")
    for key, translation in translations.items():
        context, english = key if isinstance(key, tuple) else (None, key)
        catalogue.add(english, translation, context=context)
    (folder / "it/LC_MESSAGES").mkdir(parents=True)
    with (folder / "it/LC_MESSAGES/messages.po").open("wb") as file:
        write_po(file, catalogue)
    compile_languages(folder)
    return installed(folder, "it")
