"""What a question shows, in no particular format. A `str` is Markdown with `$LaTeX$`."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from quizgen.questions.numbers import Real, num


class Matrix(Struct, frozen=True, gc=False, omit_defaults=True, tag="matrix"):
    rows: tuple[tuple[str, ...], ...]
    name: str = ""
    caption: str = ""
    pixels: bool = False
    shaded: tuple[tuple[int, int], ...] = ()


class Table(Struct, frozen=True, gc=False, omit_defaults=True, tag="table"):
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""


class Figure(Struct, frozen=True, gc=False, omit_defaults=True, tag="figure"):
    """An SVG picture. Sizes are in points."""

    svg: str
    alt: str
    width: float
    height: float
    caption: str = ""


class Row(Struct, frozen=True, gc=False, tag="row"):
    blocks: tuple[str | Matrix | Table | Figure, ...]


Block = str | Matrix | Table | Figure | Row


def matrix(
    rows: Iterable[Iterable[Real | str]],
    name: str = "",
    *,
    caption: str = "",
    pixels: bool = False,
    shaded: Iterable[tuple[int, int]] = (),
    places: int | None = None,
) -> Matrix:
    """A bracketed matrix, or with `pixels` a ruled grid, in which the `shaded` (row, column) cells stand out.

    `name` is LaTeX and is printed as "name =". `caption` is Markdown and stands above.
    """
    cells = tuple(tuple(cell if isinstance(cell, str) else num(cell, places) for cell in row) for row in rows)
    marked = tuple(shaded)
    return Matrix(cells, name, caption, pixels or bool(marked), marked)


def table(
    header: Sequence[str], rows: Iterable[Iterable[Real | str]], *, caption: str = "", places: int | None = None
) -> Table:
    """A table whose first column labels its rows. Text cells are Markdown."""
    cells = tuple(tuple(cell if isinstance(cell, str) else f"${num(cell, places)}$" for cell in row) for row in rows)
    return Table(tuple(header), cells, caption)


def side_by_side(*blocks: str | Matrix | Table | Figure) -> Row:
    """Blocks in a row, which wraps when the page is too narrow."""
    return Row(blocks)


def bmatrix(rows: Iterable[Iterable[Real | str]]) -> str:
    """A small matrix in LaTeX, for use inside a formula."""
    body = r" \\ ".join(" & ".join(cell if isinstance(cell, str) else num(cell) for cell in row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def literal(text: str) -> str:
    """Markdown that prints as exactly this text."""
    return re.sub(r"([\\`*_$&<\[])", r"\\\1", text)
