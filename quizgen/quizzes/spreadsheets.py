"""A table from a file as people save it: separated text in any encoding, or a workbook. For rosters and responses alike."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from quizgen.questions.errors import QuizgenError

MOST_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 200_000_000
MOST_ROWS = 50_000
MOST_CELLS = 5_000_000
HEADER_WITHIN = 50
"""The header is among this many rows from the top."""

# A tab comes first, so that a table of one column keeps the commas in its cells.
_SEPARATORS = "\t;,|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]{0,200}?\br=["\']([A-Z]{1,3})(\d{1,9})["\'][^>/]{0,200}>')
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\x1a"))
_END = "\uffff"
SAVE_AS = "Save it as CSV UTF-8 or as xlsx."

Weigh = Callable[[str], int]
"""How surely a cell is a heading; 0 for one that is not known."""


class NumberCell(str):
    """A workbook's number. Its point is a decimal point in every country, and any leading zeros are gone."""


class MangledCell(str):
    """A workbook's date, time or error. What was typed there is lost."""


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Table:
    """The rows below the header that hold anything, each at least as wide as the header. No header: all rows."""

    header: Row | None
    rows: list[Row]
    notices: list[str]


def column_name(index: int) -> str:
    """A, B, ... Z, AA."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def heading_key(text: str) -> str:
    """A heading without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:200]).casefold()))


def read_table(content: bytes, name: str, weigh: Weigh, limit: int = MOST_BYTES) -> Table:
    """The header is the row whose cells weigh most. It decides the separator, or the sheet."""
    if len(content) > limit:
        raise QuizgenError(f"{name} is larger than {limit:,} bytes, which is the limit.")
    notices: list[str] = []
    read = _from_workbook if content.startswith(_WORKBOOKS) else _from_text
    rows = read(content, name, weigh, notices)
    if not rows:
        raise QuizgenError(f"{name} is empty.")
    known, at = _header(rows, weigh)
    if not known:
        return Table(None, rows, notices)
    header, body = rows[at], rows[at + 1 :]
    width = len(header.cells)
    _check_size(name, len(body), width)
    for row in body:
        # An unquoted separator pushes the cells after it under the wrong headings.
        if len(row.cells) > width and read is _from_text:
            raise QuizgenError(
                f"{name}, row {row.number} has {len(row.cells)} cells and the header has {width}. "
                "Put quotes around a cell that holds the separator, or give the column a heading."
            )
    return Table(header, [Row(row.number, [*row.cells, *[""] * (width - len(row.cells))]) for row in body], notices)


def _header(rows: Sequence[Row], weigh: Weigh) -> tuple[int, int]:
    """The weight of the likeliest row, and its index."""
    counts = [sum(weigh(cell) for cell in row.cells if cell) for row in rows[:HEADER_WITHIN]] or [0]
    return max(counts), counts.index(max(counts))


def _check_size(name: str, rows: int, columns: int) -> None:
    if rows > MOST_ROWS or rows * columns > MOST_CELLS:
        raise QuizgenError(
            f"{name} reaches past {MOST_ROWS:,} rows or {MOST_CELLS:,} cells, which are the limits. "
            "Delete whatever lies outside the table."
        )


def _from_text(content: bytes, name: str, weigh: Weigh, notices: list[str]) -> list[Row]:
    from charset_normalizer import from_bytes

    decoded = from_bytes(content).best()
    if decoded is None:
        raise QuizgenError(f"{name} is not a table that quizgen can read. {SAVE_AS}")
    if not decoded.encoding.startswith(("utf", "ascii")):
        notices.append(f"{name} is not Unicode, and was read as {decoded.encoding}. If letters look wrong: {SAVE_AS}")
    text = str(decoded).translate(_INVISIBLE)

    def headings(separator: str) -> int:
        try:
            return _header(list(islice(_records(text, separator), HEADER_WITHIN)), weigh)[0]
        except csv.Error:
            return 0

    try:
        rows = list(islice(_records(text, max(_SEPARATORS, key=headings)), MOST_ROWS + 2))
    except csv.Error as error:
        raise QuizgenError(f"{name} cannot be read: {error}. Look for a quote that is never closed.") from None
    *rows, last = rows
    _check_size(name, len(rows), 1)
    if last.cells != [_END]:
        raise QuizgenError(f"{name}, row {last.number} opens a quote that is never closed. Close it, or remove it.")
    return rows


def _records(text: str, separator: str) -> Iterator[Row]:
    """The last is `_END`, unless an open quote has swallowed it."""
    lines = chain(io.StringIO(text.replace("\r\r\n", "\n"), newline=None), [_END])
    for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
        if kept := _trimmed([cell_text(cell) for cell in cells]):
            yield Row(number, kept)


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def cell_text(cell: str) -> str:
    """Without the wrappings that keep a spreadsheet from reading it as a number or a formula: ="007" and '-3."""
    cell = (cell if cell.isprintable() else cell.translate(_INVISIBLE)).strip()
    if cell.startswith('="') and cell.endswith('"'):
        cell = cell[2:-1].strip()
    elif cell.startswith("'") and cell[1:2] in tuple("=+-@0123456789"):
        cell = cell[1:]
    return unicodedata.normalize("NFC", cell)


def _from_workbook(content: bytes, name: str, weigh: Weigh, notices: list[str]) -> list[Row]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets: dict[str, list[Row]] = {}
    try:
        if content.startswith(b"PK"):
            _check_archive(content, name)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                _check_size(name, *(sheet.end or (0, 0)))
                values: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                trimmed = (_trimmed(list(map(_value, cells))) for cells in values)
                rows = [Row(number, cells) for number, cells in enumerate(trimmed, 1) if cells]
                sheets |= {about.name: rows} if rows else {}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise QuizgenError(f"{name} is damaged, has a password, or is not a spreadsheet. {SAVE_AS}") from None
    headings = {title: _header(rows, weigh)[0] for title, rows in sheets.items()}
    chosen = max(headings, key=headings.__getitem__, default="")
    if others := [title for title in sheets if title != chosen and 2 * headings[title] >= headings[chosen]]:
        notices.append(f"Only the sheet '{chosen}' of {name} was read, and not '{others[0]}'.")
    return sheets.get(chosen, [])


def _check_archive(content: bytes, name: str) -> None:
    """Calamine sets memory aside for the whole rectangle that a sheet's cells span, so a far cell must be seen first."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise QuizgenError(f"{name} unpacks to more than {MOST_UNPACKED_BYTES:,} bytes, which is the limit.")
        for member in archive.infolist():
            if member.filename.endswith(".xml") and (places := _FILLED_CELL.findall(archive.read(member))):
                letters = max({column for column, _ in places}, key=lambda column: (len(column), column))
                width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
                _check_size(name, max(int(row) for _, row in places), width)


def _value(cell: object) -> str:
    if isinstance(cell, str):
        return cell_text(cell)
    if isinstance(cell, bool):
        return str(cell)
    if isinstance(cell, int | float):
        return NumberCell(f"{cell:.15g}")  # a spreadsheet keeps 15 digits
    return MangledCell(getattr(cell, "value", cell))
