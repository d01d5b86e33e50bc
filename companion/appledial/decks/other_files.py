"""Recognising files that cannot be read as a deck, so that the refusal can say what they are."""

import re
from typing import NoReturn

from appledial.errors import Refused

_TYPE_BY_FIRST_BYTES = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or a workbook with a password",
    b"SQLite format 3\0": "an SQLite database",
    b"\0\1\0\0Standard ": "an Access database",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "compressed with gzip",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a": "a RAR archive",
    b"version https://git-lfs": "a Git LFS pointer, not the file that it stands for",
    b"<?xml": "XML",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
}
_TYPE_BY_SUFFIX = {
    **dict.fromkeys((".ods", ".numbers", ".xlsb"), "a kind of spreadsheet"),
    **dict.fromkeys((".odt", ".docx", ".pages"), "a word processor's document"),
    **dict.fromkeys((".js", ".ts", ".py", ".php", ".rb", ".java", ".tex"), "source code"),
    **dict.fromkeys((".yaml", ".yml"), "YAML"),
    **dict.fromkeys((".htm", ".html"), "a web page"),
    **dict.fromkeys((".db", ".sql"), "a database"),
    ".toml": "TOML",
    ".xml": "XML",
    ".zip": "a zip archive",
}
_SQL = re.compile(r"^(?:CREATE TABLE .{1,99}\(|INSERT INTO .{1,999}VALUES)", re.MULTILINE)
_SAVE_AS = "Save the deck as plain text, CSV, xlsx or JSON."


def check_first_bytes(name: str, data: bytes) -> None:
    for first_bytes, file_type in _TYPE_BY_FIRST_BYTES.items():
        if data[: len(first_bytes)].lower() == first_bytes.lower():
            _refuse(name, file_type)


def check_suffix(name: str, suffix: str) -> None:
    if suffix in _TYPE_BY_SUFFIX:
        _refuse(name, _TYPE_BY_SUFFIX[suffix])


def check_not_sql(name: str, text: str) -> None:
    if _SQL.search(text[:10_000]):
        _refuse(name, "a database, written as SQL")


def _refuse(name: str, file_type: str) -> NoReturn:
    raise Refused(f"{name} is {file_type}, which cannot be read as a deck. {_SAVE_AS}")
