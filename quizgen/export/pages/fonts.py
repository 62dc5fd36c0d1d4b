"""The fonts of printed pages. They come with quizgen's dependencies, so pages look the same on every machine."""

from importlib.util import find_spec
from pathlib import Path

SERIF, SANS = "Quizgen Serif", "Source Sans Pro"


def _package_file(package: str, path: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent / path


def font_files() -> dict[str, Path]:
    """By their CSS descriptors."""
    sans = {"": "Regular", "font-weight: bold;": "Semibold", "font-style: italic;": "It"}
    return {f"font-family: '{SERIF}';": _package_file("ziamath", "fonts/STIXTwoMath-Regular.ttf")} | {
        f"font-family: '{SANS}'; {style}": _package_file("font_source_sans_pro", f"files/SourceSansPro-{name}.ttf")
        for style, name in sans.items()
    }
