"""Figures as PNG, the one kind of picture that every LMS shows."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain

from quizgen.export.lms.strings import digest
from quizgen.questions.blocks import Block, Figure, Row
from quizgen.questions.errors import QuizgenError

PIXELS_PER_POINT = 1.5
"""A paper's 10.5-point text then matches a browser's 16 pixels."""
_SHARPNESS = 1.5
_OTHER_SCRIPTS = re.compile("[\u0530-\u1cff\u2e80-\U0010ffff]")
"""Beyond the Latin, Greek, Cyrillic and symbols of quizgen's own fonts."""


def figures_in(blocks: Iterable[Block]) -> list[Figure]:
    members = chain.from_iterable(block.blocks if isinstance(block, Row) else [block] for block in blocks)
    return [member for member in members if isinstance(member, Figure)]


def file_name(figure: Figure) -> str:
    """Made from the content, so that it gives nothing away and never clashes."""
    return f"{digest(figure.svg.encode())}.png"


def pictures(blocks: Iterable[Block]) -> dict[str, bytes]:
    return {file_name(figure): _png(figure) for figure in figures_in(blocks)}


@lru_cache(maxsize=256)
def _png(figure: Figure) -> bytes:
    from resvg_py import svg_to_bytes

    try:
        return svg_to_bytes(
            figure.svg,
            background="#fff",  # black lines would vanish on a dark theme
            width=round(figure.width * PIXELS_PER_POINT * _SHARPNESS),
            dpi=72,
            skip_system_fonts=not _OTHER_SCRIPTS.search(figure.svg),  # reading them all takes longer than drawing
            font_files=_fonts(),
            font_family="Source Sans Pro",
            sans_serif_family="Source Sans Pro",
        )
    except ValueError as error:
        raise QuizgenError(f"The figure '{figure.alt[:60]}' is not valid SVG: {error}.") from None


@cache
def _fonts() -> list[str]:
    from quizgen.export.pages.fonts import font_files

    return [str(path) for path in font_files().values()]
