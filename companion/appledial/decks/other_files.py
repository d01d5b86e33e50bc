"""Recognising files that cannot be read as a deck, so that the refusal can say what they are."""

import re
from typing import NoReturn

from appledial.errors import Refused
from appledial_languages import Message, msg

_REASON_BY_FIRST_BYTES = {
    b"\xd0\xcf\x11\xe0": msg(
        "it is an old Office file (.xls or .doc), or a workbook with a password"
    ),
    b"SQLite format 3\0": msg("it is an SQLite database"),
    b"\0\1\0\0Standard ": msg("it is an Access database"),
    b"%PDF-": msg("it is a PDF"),
    b"{\\rtf": msg("it is rich text (RTF)"),
    b"\x89PNG": msg("it is a picture"),
    b"\xff\xd8\xff": msg("it is a picture"),
    b"GIF8": msg("it is a picture"),
    b"\x1f\x8b": msg("it is compressed with gzip"),
    b"7z\xbc\xaf": msg("it is a 7z archive"),
    b"Rar!\x1a": msg("it is a RAR archive"),
    b"version https://git-lfs": msg("it is a Git LFS pointer, not the file that it stands for"),
    b"<?xml": msg("it is XML"),
    b"<!doctype html": msg("it is a web page"),
    b"<html": msg("it is a web page"),
}
_REASON_BY_SUFFIX = {
    **dict.fromkeys((".ods", ".numbers", ".xlsb"), msg("it is a kind of spreadsheet")),
    **dict.fromkeys((".odt", ".docx", ".pages"), msg("it is a word processor's document")),
    **dict.fromkeys(
        (".js", ".ts", ".py", ".php", ".rb", ".java", ".tex"), msg("it is source code")
    ),
    **dict.fromkeys((".yaml", ".yml"), msg("it is YAML")),
    **dict.fromkeys((".htm", ".html"), msg("it is a web page")),
    **dict.fromkeys((".db", ".sql"), msg("it is a database")),
    ".toml": msg("it is TOML"),
    ".xml": msg("it is XML"),
    ".zip": msg("it is a zip archive"),
}
_SQL = re.compile(r"^(?:CREATE TABLE .{1,99}\(|INSERT INTO .{1,999}VALUES)", re.MULTILINE)


def check_first_bytes(name: str, data: bytes) -> None:
    for first_bytes, reason in _REASON_BY_FIRST_BYTES.items():
        if data[: len(first_bytes)].lower() == first_bytes.lower():
            _refuse(name, reason)


def check_suffix(name: str, suffix: str) -> None:
    if suffix in _REASON_BY_SUFFIX:
        _refuse(name, _REASON_BY_SUFFIX[suffix])


def check_not_sql(name: str, text: str) -> None:
    if _SQL.search(text[:10_000]):
        _refuse(name, msg("it is a database, written as SQL"))


def _refuse(name: str, reason: Message) -> NoReturn:
    # Translators: {reason} says what the file is, such as "it is a PDF".
    why = msg(
        "{file} cannot be read as a deck: {reason}. "
        "Save the deck as plain text, CSV, xlsx or JSON.",
        file=name,
        reason=reason,
    )
    raise Refused(why)
