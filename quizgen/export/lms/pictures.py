"""Figures as PNG, the one kind of picture that every LMS shows."""

import re
from collections.abc import Iterable
from functools import cache, partial
from itertools import chain

from quizgen.export.interface import Run
from quizgen.export.lms.pools import digest
from quizgen.questions.blocks import Block, Figure, Row
from quizgen.questions.errors import QuizgenError

PIXELS_PER_POINT = 1.5
"""A paper's 10.5-point text then matches a browser's 16 pixels."""
_SHARPNESS = 1.5
_BATCH = 40
_WORTH_WORKERS = 300
_SOURCE = re.compile(r'<img src="[^"]*?(qg_\w+\.png)"')


class Pictures:
    """The figures of one export. A file's name comes from its content, so it gives nothing away and never clashes."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._figures: dict[str, Figure] = {}

    def source(self, figure: Figure) -> str:
        name = f"{digest(figure.svg.encode())}.png"
        self._figures[name] = figure
        return self._folder + name

    def png(self, name: str) -> bytes:
        return _png(self._figures[name])

    def take(self, run: Run) -> dict[str, bytes]:
        """The files of the figures met since the last call."""
        names, figures = list(self._figures), list(self._figures.values())
        self._figures.clear()
        tasks = [partial(_pngs, figures[start : start + _BATCH]) for start in range(0, len(figures), _BATCH)]
        batches = run.printer.run(tasks) if len(figures) >= _WORTH_WORKERS else (task() for task in tasks)
        return dict(zip(names, chain.from_iterable(batches), strict=True))


def figures_in(blocks: Iterable[Block]) -> list[Figure]:
    members = chain.from_iterable(block.blocks if isinstance(block, Row) else [block] for block in blocks)
    return [member for member in members if isinstance(member, Figure)]


def shown_in(html: str) -> list[str]:
    return list(dict.fromkeys(_SOURCE.findall(html))) if "<img" in html else []


def _pngs(figures: list[Figure]) -> list[bytes]:
    return [_png(figure) for figure in figures]


def _png(figure: Figure) -> bytes:
    from resvg_py import svg_to_bytes

    try:
        return svg_to_bytes(
            figure.svg,
            background="#fff",  # black lines would vanish on a dark theme
            width=round(figure.width * PIXELS_PER_POINT * _SHARPNESS),
            dpi=72,
            skip_system_fonts=figure.svg.isascii() or max(figure.svg) < "\u2e00",
            font_files=_fonts(),
            font_family="Source Sans Pro",
            sans_serif_family="Source Sans Pro",
        )
    except ValueError as error:
        raise QuizgenError(f"The figure '{figure.alt[:60]}' is not valid SVG: {error}.") from None


@cache
def _fonts() -> list[str]:
    from quizgen.export.pages.typesetting import font_files

    return [str(path) for path in font_files().values()]
