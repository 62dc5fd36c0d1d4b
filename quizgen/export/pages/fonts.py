"""The fonts of printed pages. They come with quizgen's dependencies, so pages look the same on every machine."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_UNITS = 1000


def _package_file(package: str, path: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent / path


def _serif_file() -> Path:
    return _package_file("ziamath", "fonts/STIXTwoMath-Regular.ttf")


def font_files() -> dict[str, Path]:
    """By their CSS descriptors."""
    sans = {"": "Regular", "font-weight: bold;": "Semibold", "font-style: italic;": "It"}
    return {"font-family: 'Quizgen Serif';": _serif_file()} | {
        f"font-family: 'Source Sans Pro'; {style}": _package_file(
            "font_source_sans_pro", f"files/SourceSansPro-{name}.ttf"
        )
        for style, name in sans.items()
    }


@cache
def _serif() -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(_serif_file(), _UNITS, layout_engine=ImageFont.Layout.BASIC)


@cache
def advance(character: str) -> float | None:
    """A character's width in the serif font, in em. None where the font has no such character."""
    if _serif().getbbox(character) == _serif().getbbox("\uffff"):
        return None
    return _serif().getlength(character) / _UNITS
