"""The fonts of printed pages. They come with quizgen's dependencies, so pages look the same on every machine."""

from collections.abc import Collection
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


def missing_fonts(characters: Collection[str]) -> list[str]:
    """A notice that says what to install for the characters that no font has, if there are any."""
    if not characters:
        return []
    from fontTools.unicodedata import script, script_name  # type: ignore[import-untyped]

    east_asian = ("Hani", "Hira", "Kana", "Hang", "Bopo")
    scripts = {script(character) for character in characters}
    fonts = {
        "CJK" if each in east_asian else "Symbols" if each in ("Zyyy", "Zzzz") else script_name(each)
        for each in scripts
    }
    return [
        f"No installed font has {' '.join(sorted(characters)[:12])}, so they print as boxes. Install "
        f"{', '.join(f'Noto Sans {font}' for font in sorted(fonts))} (on Debian: fonts-noto-core, fonts-noto-cjk), "
        "then print again."
    ]
