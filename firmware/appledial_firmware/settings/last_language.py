"""The table's language, kept beside the settings for a dial that is switched on before its table.

The file holds only a language's code. Losing it does no harm, so no error is reported.
"""

from contextlib import suppress
from pathlib import Path

from appledial_firmware.files import BadFile, read_text, replace_file
from appledial_languages import Language, codes, language, system_language

_MAX_SIZE = 100


class LastLanguage:
    def __init__(self, settings_file: Path) -> None:
        self._path = settings_file.parent / "last-language"
        self.language = system_language()
        with suppress(BadFile):
            code = read_text(self._path, _MAX_SIZE).strip()
            if code in codes():
                self.language = language(code)

    def keep(self, heard: Language) -> None:
        """Only a change is written, which spares the SD card."""
        if heard is self.language:
            return
        self.language = heard
        with suppress(OSError):
            replace_file(self._path, f"{heard.code}\n".encode())
