"""Rows as a CSV or xlsx file, in which text stays text and never becomes a formula."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

Cell = str | int | Decimal | None
"""None is a cell that does not apply, and is shaded."""
Rows = list[list[Cell]]

_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"-(\d+(\.\d+)?)?")


@dataclass(frozen=True)
class Grid:
    """A sheet whose first row is its header. The first `frozen` columns stay in view.

    In the columns of a sheet `to_fill`, whatever is typed stays as it is: 1/2 does not become a date.
    """

    title: str
    rows: Sequence[Sequence[Cell]]
    frozen: int = 0
    to_fill: bool = False


def csv_bytes(rows: Sequence[Sequence[Cell]], *, quote_all: bool = False) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([_defused(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _defused(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def xlsx_bytes(grids: Collection[Grid], created: str) -> bytes:
    from xlsxwriter import Workbook

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"created": datetime.fromisoformat(created)})  # so that equal content gives equal files
        text = book.add_format({"num_format": "@"})
        heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
        shaded = book.add_format({"num_format": "@", "bg_color": "#D9D9D9"})
        for grid in grids:
            sheet = book.add_worksheet(grid.title)
            sheet.freeze_panes(1, grid.frozen)
            for across, column in enumerate(zip(*grid.rows)):
                width = min(max(len(str(cell or "")) for cell in column) + 2, 60)
                sheet.set_column(across, across, max(width, 12 if grid.to_fill else 6), text if grid.to_fill else None)
            for down, row in enumerate(grid.rows):
                for across, cell in enumerate(row):
                    if cell is None:
                        sheet.write_blank(down, across, None, shaded)
                    elif not isinstance(cell, str):
                        sheet.write_number(down, across, float(cell))
                    elif cell:
                        sheet.write_string(down, across, cell, text if down else heading)
    return output.getvalue()
