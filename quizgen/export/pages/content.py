"""Blocks and parts as HTML."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from string import ascii_uppercase as LETTERS

from quizgen.export import markup
from quizgen.export.maths import mathml
from quizgen.export.text import plain_text
from quizgen.questions.blocks import Block, Figure, Matrix, Row, Table, bmatrix
from quizgen.questions.posed import ChoicePart, Part, SequencePart, asked

POINTS_PER_EM = 10.5
SVG_TYPE = "image/svg+xml"
_AFTER_LEAD = re.compile(r"\n(?=\n|[-*] |1\. |```)|^(?=- |```|1\. .*\n)")
"""Where a prompt's first paragraph ends: at an empty line, a list or code."""
_SHORT_OPTION = 22
_BETWEEN_OPTIONS = "\u2003\u2003 "


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def svg_url(svg: str) -> str:
    return data_url(SVG_TYPE, svg.encode())


def minus(text: str) -> str:
    return text.replace("-", "−")


def wordy_columns(table: Table) -> list[bool]:
    """These are set flush left."""
    return [any(len(cell) > 12 for cell in column) for column in zip(*table.rows or [table.header])]


@dataclass(frozen=True)
class Entry:
    """A paper's line in a list: a head, then phrases of HTML, each with a bold start and a plain end.

    The phrases are `indent` from the left, beside the head, or with no indent below it. Lengths are in em.
    """

    head: str
    phrases: Sequence[tuple[str, str]]
    width: float
    indent: float = 0


@dataclass(frozen=True)
class Medium:
    """A screen, which has MathML. `print_medium.PRINT` overrides what paper needs done another way."""

    large: bool = False
    width: float = 40
    """The most that a table or a grid of boxes may take across, in em."""

    def maths(self, latex: str, display: bool = False) -> str:
        return mathml(latex, display)

    def cells(self, matrix: Matrix) -> str:
        if not matrix.pixels:
            return self.maths(bmatrix([[cell or r"\," for cell in row] for row in matrix.rows]))
        rows = (
            "".join(
                f"<td{' class=shaded' * ((down, across) in matrix.shaded)}>{escape(minus(cell))}</td>"
                for across, cell in enumerate(row)
            )
            for down, row in enumerate(matrix.rows)
        )
        return f"<table class=pixels>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

    def inline(self, text: str) -> str:
        return markup.inline(text, self.maths)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        if isinstance(block, str):
            return markup.paragraphs(block, self.maths)
        members = block.blocks if isinstance(block, Row) else [block]
        return f"<div class=row>{' '.join(map(self.member, members))}</div>"

    def member(self, block: str | Matrix | Table | Figure) -> str:
        """One of a row's blocks."""
        match block:
            case str():
                return f"<div>{self.inline(block)}</div>"
            case Table():
                content = self.table(self.table_cells(block), wordy_columns(block), headed=bool(block.header))
            case Matrix():
                content = self.name(block) + self.cells(block)
            case Figure():
                size = f"width:{block.width / POINTS_PER_EM:.2f}em"
                content = f'<img src="{svg_url(block.svg)}" alt="{escape(block.alt)}" style="{size}">'
        if not block.caption and not (isinstance(block, Matrix) and block.name):
            return content
        caption = f"<p class=caption>{self.inline(block.caption)}</p>" if block.caption else ""
        return f"<div>{caption}{content}</div>"

    def name(self, matrix: Matrix) -> str:
        return f"{self.maths(f'{matrix.name} =')} " if matrix.name else ""

    def table_cells(self, table: Table) -> list[list[str]]:
        return [[self.inline(cell) for cell in row] for row in (table.header, *table.rows) if row]

    def table(self, rows: Sequence[Sequence[str]], flush_left: Sequence[bool], *, headed: bool) -> str:
        html = ""
        for index, row in enumerate(rows):
            tag = "th" if headed and not index else "td"
            cells = (f"<{tag}{' class=left' * left}>{cell}</{tag}>" for cell, left in zip(row, flush_left))
            html += f"<tr>{''.join(cells)}</tr>"
        return f"<table class=data>{html}</table>"

    def entry(self, entry: Entry) -> str:
        phrases = "\u2002 ".join(f"<b>{bold}</b>{plain}" for bold, plain in entry.phrases)
        if not entry.indent:
            return f"<p class=entry><b>{entry.head}</b><br>{phrases}</p>"
        style = f"tab-size:{entry.indent}em;padding-left:{entry.indent}em;text-indent:-{entry.indent}em"
        return f"<p class=entry style='{style}'>{entry.head}\t{phrases}</p>"

    def part(self, part: Part, letter: str, marks: str = "") -> list[str]:
        """The prompt, and the options or items that go with it, block by block."""
        lead, *more = _AFTER_LEAD.split(asked(part), 1)
        label = f"({letter})\u2002" if letter else ""
        blocks = [f"<p{' class=part' * bool(letter)}>{label}{self.inline(lead)}{marks}</p>{self.blocks(more)}"]
        if isinstance(part, ChoicePart):
            blocks += self._options(part.options)
        elif isinstance(part, SequencePart) and part.stems:
            stems = "".join(self._listed(map(str, range(1, len(part.stems) + 1)), part.stems))
            items = "".join(self._listed(LETTERS, part.items))
            wider = " left" * (max(map(len, part.stems)) > max(map(len, part.items)))
            blocks.append(f"<div class='sides{wider}'><div>{stems}</div><div>{items}</div></div>")
        elif isinstance(part, SequencePart) and part.listed:
            blocks += self._options(part.items)
        return blocks

    def _options(self, texts: Sequence[str]) -> list[str]:
        """Short ones share a line."""
        if not all("bmatrix" in text or len(plain_text(text)) <= _SHORT_OPTION for text in texts):
            return self._listed(LETTERS, texts)
        unbroken = (text if "$" in text else text.replace(" ", "\u00a0") for text in texts)
        entries = (f"{label}.\u00a0\u00a0{self.inline(text)}" for label, text in zip(LETTERS, unbroken))
        return [f"<p class=options>{_BETWEEN_OPTIONS.join(entries)}</p>"]

    def _listed(self, labels: Iterable[str], texts: Sequence[str]) -> list[str]:
        return [f"<p class=option>{label}.\u2002{self.inline(text)}</p>" for label, text in zip(labels, texts)]


SCREEN = Medium()
