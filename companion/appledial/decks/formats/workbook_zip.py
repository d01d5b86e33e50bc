"""Unpacking an xlsx workbook within fixed limits, before openpyxl sees it.

A workbook is a zip of XML files, called parts. openpyxl unpacks and parses them with no bound, so a
small file could take all of a Pi's memory. Here the parts are unpacked and counted first, and
openpyxl is given an uncompressed copy.
"""

import io
import re
import zipfile

from appledial.decks.draft import Draft
from appledial.decks.formats.columns import HEADER_SEARCH_ROWS
from appledial.decks.limits import MAX_CARDS, MAX_PACKS, MAX_VALUES
from appledial.decks.markup import quote
from appledial.errors import Refused
from appledial_languages import Message, msg

_MAX_UNPACKED_MB = 32
_MAX_UNPACKED_BYTES = _MAX_UNPACKED_MB * 2**20
_MAX_PARTS = 10_000
_MAX_TAGS_PER_BYTE = 20  # A real workbook has about one, and openpyxl is slow over each tag.

_ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
_COUNTED_AS_TAGS = (b"<", b"/>", b"&", b"_x")  # Entities and "_x0041_" escapes are slow too.
_HUGE_ELEMENT = re.compile(rb"<[^<]{1000000}")
_COLUMN_PAST_THE_LAST = re.compile(rb'<c r="[A-Z]{4}')
_SHEET_TAG = re.compile(rb"<(?:\w+:)?sheet\s")
_REPLACEMENTS = {
    # Excel's "Strict" workbooks differ only in their namespaces, which openpyxl does not know.
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    # This is an escaped underscore. openpyxl undoes only the upper-case spelling, so the lower-case
    # one reaches `workbook._cell_text` intact, and is unescaped just once.
    b"_x005F_": b"_x005f_",
}


class DamagedWorkbook(Refused):
    def __init__(self, name: str, reason: Message) -> None:
        why = msg(
            "{file} is damaged, or is not an xlsx workbook: {reason}. "
            "Save it again as xlsx or CSV.",
            file=name,
            reason=reason,
        )
        super().__init__(why)


class UnpackedWorkbook(io.BytesIO):
    """An uncompressed copy of a workbook that is within the limits, as a file for openpyxl."""

    def __init__(self, draft: Draft, data: bytes) -> None:
        self.sheet_count = 0
        self._draft = draft
        self._byte_count = 0
        self._tag_count = 0
        self._attribute_count = 0
        self._row_count = 0

        # The parts are counted in the raw bytes, before `ZipFile` builds its list of them.
        draft.check_limit(data.count(_ZIP_DIRECTORY_ENTRY), _MAX_PARTS, "parts")
        with zipfile.ZipFile(io.BytesIO(data)) as original, zipfile.ZipFile(self, "w") as copy:
            for name in original.namelist():
                xml = self._unpack_part(original, name)
                self._check_limits(xml)
                copy.writestr(name, xml)
        tags_per_byte = self._tag_count // len(data)
        draft.check_limit(tags_per_byte, _MAX_TAGS_PER_BYTE, "XML tags for each byte of its size")
        # The copy is loaded up to twice, and openpyxl reads each part up to twice in a load. Five
        # times the copy's size allows for those four readings, with a margin.
        self._bytes_left_to_read = 5 * self.tell()

    def read(self, size: int | None = -1, /) -> bytes:
        """Refuses to be read over and over, as happens if a thousand sheets name the same part."""
        data = super().read(size)
        self._bytes_left_to_read -= len(data)
        if self._bytes_left_to_read < 0:
            raise DamagedWorkbook(self._draft.name, msg("its sheets share one part"))
        return data

    def _unpack_part(self, original: zipfile.ZipFile, name: str) -> bytes:
        if not name.lower().endswith((".xml", ".rels")):
            return b""  # a picture, say
        # `zipfile` puts no bound on memory for other compression methods. No spreadsheet uses them.
        if original.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            reason = msg("it has no readable part {part}", part=quote(name))
            raise DamagedWorkbook(self._draft.name, reason)
        with original.open(name) as part:
            xml = part.read(_MAX_UNPACKED_BYTES - self._byte_count + 1)
        # A DOCTYPE can multiply a part's size, with entities or with default attributes.
        # defusedxml would stop only the entities. Zero bytes are dropped so that a DOCTYPE in
        # UTF-16 is found too.
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise DamagedWorkbook(self._draft.name, msg("it declares XML entities"))
        if _COLUMN_PAST_THE_LAST.search(xml):
            reason = msg("a cell's address is not a valid column and row")
            raise DamagedWorkbook(self._draft.name, reason)
        for old, new in _REPLACEMENTS.items():
            xml = xml.replace(old, new)
        return xml

    def _check_limits(self, xml: bytes) -> None:
        """Add one part to the running totals, and refuse the workbook if any is past its limit."""
        draft = self._draft
        self._byte_count += len(xml)
        if self._byte_count > _MAX_UNPACKED_BYTES:
            why = msg(
                "{file} is too large when unpacked: the limit is {limit} MB. Save it as CSV.",
                file=draft.name,
                limit=_MAX_UNPACKED_MB,
            )
            raise Refused(why)
        self._tag_count += sum(xml.count(mark) for mark in _COUNTED_AS_TAGS)
        draft.check_limit(self._tag_count, MAX_VALUES, "XML tags")
        self._attribute_count += xml.count(b"=")
        draft.check_limit(self._attribute_count, MAX_VALUES, "XML attributes")
        # Count the rows that end in a value here, since openpyxl would take many seconds to do so.
        self._row_count += xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>")
        draft.check_limit(self._row_count - HEADER_SEARCH_ROWS, MAX_CARDS, "cards")
        self.sheet_count += len(_SHEET_TAG.findall(xml))
        draft.check_limit(self.sheet_count, MAX_PACKS, "sheets")
        if _HUGE_ELEMENT.search(xml):
            why = msg("{file} has a cell that is too large: the limit is 1 MB.", file=draft.name)
            raise Refused(why)
