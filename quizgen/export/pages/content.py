"""Blocks and parts as HTML."""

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
_SHORT_OPTION = 22
_ONE_LINE = 84
_BETWEEN_OPTIONS = "\u2003\u2003 "


def svg_url(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def minus(text: str) -> str:
    return text.replace("-", "−")


@dataclass(frozen=True)
class Medium:
    """A screen, which has MathML. `typesetting.PRINT` overrides what paper needs done another way."""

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
        return f"<div class=row>{' '.join(map(self._member, members))}</div>"

    def _member(self, block: str | Matrix | Table | Figure) -> str:
        match block:
            case str():
                return f"<div>{self.inline(block)}</div>"
            case Table():
                rows = [[self.inline(cell) for cell in row] for row in (block.header, *block.rows) if row]
                wordy = [any(len(cell) > 12 for cell in column) for column in zip(*block.rows or [block.header])]
                content = self.table(rows, wordy, headed=bool(block.header))
            case Matrix():
                content = (f"{self.maths(f'{block.name} =')} " if block.name else "") + self.cells(block)
            case Figure():
                size = f"width:{block.width / POINTS_PER_EM:.2f}em"
                content = f'<img src="{svg_url(block.svg)}" alt="{escape(block.alt)}" style="{size}">'
        if not block.caption and not (isinstance(block, Matrix) and block.name):
            return content
        caption = f"<p class=caption>{self.inline(block.caption)}</p>" if block.caption else ""
        return f"<div>{caption}{content}</div>"

    def table(self, rows: Sequence[Sequence[str]], flush_left: Sequence[bool], *, headed: bool) -> str:
        html = ""
        for index, row in enumerate(rows):
            tag = "th" if headed and not index else "td"
            cells = (f"<{tag}{' class=left' * left}>{cell}</{tag}>" for cell, left in zip(row, flush_left))
            html += f"<tr>{''.join(cells)}</tr>"
        return f"<table class=data>{html}</table>"

    def part(self, part: Part, letter: str, marks: str = "") -> str:
        """The prompt, and the options or items that go with it."""
        lead, *more = asked(part).split("\n\n", 1)
        label = f"({letter})\u2002" if letter else ""
        html = f"<p{' class=part' * bool(letter)}>{label}{self.inline(lead)}{marks}</p>{self.blocks(more)}"
        if isinstance(part, ChoicePart):
            html += self._listed(LETTERS, part.options)
        elif isinstance(part, SequencePart) and part.stems:
            numbers = map(str, range(1, len(part.stems) + 1))
            sides = self._listed(numbers, part.stems, False), self._listed(LETTERS, part.items, False)
            wider = " left" * (max(map(len, part.stems)) > max(map(len, part.items)))
            html += f"<div class='sides{wider}'><div>{sides[0]}</div><div>{sides[1]}</div></div>"
        elif isinstance(part, SequencePart) and part.listed:
            html += self._listed(LETTERS, part.items)
        return html

    def _listed(self, labels: Iterable[str], texts: Sequence[str], may_share_a_line: bool = True) -> str:
        if may_share_a_line and all("bmatrix" in text or len(plain_text(text)) <= _SHORT_OPTION for text in texts):
            unbroken = (text if "$" in text else text.replace(" ", "\u00a0") for text in texts)
            entries = (f"{label}.\u00a0\u00a0{self.inline(text)}" for label, text in zip(labels, unbroken))
            return f"<p class=options>{_BETWEEN_OPTIONS.join(entries)}</p>"
        if may_share_a_line and all(len(text) <= _ONE_LINE and "\n" not in text for text in texts):
            lines = "\n".join(f"{label}.\u2002{self.inline(text)}" for label, text in zip(labels, texts))
            return f"<p class='options one-each'>{lines}</p>"
        return "".join(f"<p class=option>{label}.\u2002{self.inline(text)}</p>" for label, text in zip(labels, texts))


SCREEN = Medium()
