"""A sheet as a PDF, through WeasyPrint."""

import ctypes.util
import io
import logging
import platform
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any

from quizgen.export.pages.content import Medium
from quizgen.export.pages.fonts import font_files
from quizgen.export.pages.print_medium import PRINT
from quizgen.export.pages.sheet import Sheet, stylesheet
from quizgen.questions.errors import QuizgenError

_INSTALL = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "sudo apk add pango harfbuzz-subset",
    "suse": "sudo zypper install pango libharfbuzz-subset0",
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-x86_64-pango (in the shell of MSYS2, from msys2.org)",
}


@dataclass(frozen=True)
class Printed:
    """`missing` holds the characters that no font has. `misfit` says that a paper broke out of the class's layout."""

    content: bytes
    missing: frozenset[str] = frozenset()
    misfit: bool = False


@cache
def weasyprint() -> ModuleType:
    # On Linux each of the other systems' library names that WeasyPrint tries makes ctypes run the C compiler, which is
    # a third of the import. The names that it goes on to are found without a search.
    search = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # it prints its own advice
            import weasyprint as module
    except OSError:
        systems: list[str] = [sys.platform]
        with suppress(OSError):
            release = platform.freedesktop_os_release()
            systems += [release["ID"], *release.get("ID_LIKE", "").split()]
        line = next((_INSTALL[system] for system in systems if system in _INSTALL), "your system's package 'pango'")
        raise QuizgenError(
            f"PDF needs the Pango library, which is not installed. Install it with: {line}\n"
            "Until then, --format html works without it."
        ) from None
    finally:
        ctypes.util.find_library = search
    return module  # type: ignore[no-any-return]


@cache
def page_style() -> Any:
    return weasyprint().CSS(string=stylesheet("page"))


@cache
def _fonts() -> Any:
    from weasyprint.text.fonts import FontConfiguration

    fonts = FontConfiguration()
    faces = "".join(f"@font-face {{ {face} src: url('{path.as_uri()}') }}" for face, path in font_files().items())
    fetcher = weasyprint().urls.URLFetcher(allowed_protocols={"file"})
    weasyprint().CSS(string=faces, font_config=fonts, url_fetcher=fetcher)  # reading the rules registers the fonts
    return fonts


@cache
def _only_embedded_data() -> Any:
    return weasyprint().urls.URLFetcher(allowed_protocols={"data"})


def lay_out(sheet: Sheet) -> Any:
    html = weasyprint().HTML
    size = f"<style>@page {{ size: {sheet.form.paper}{' landscape' * ('landscape' in sheet.classes)} }}</style>"
    return html(string=sheet.html(size), url_fetcher=_only_embedded_data()).render(_fonts(), stylesheets=[page_style()])


class _MissingGlyphs(logging.Handler):
    """WeasyPrint reports a character that no font has only in its log."""

    def __init__(self) -> None:
        super().__init__()
        self.characters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if ".notdef" in str(record.msg) and isinstance(record.args, tuple):
            self.characters.add(str(record.args[0]))


def write(document: Any, sheet: Sheet, misfit: bool = False) -> Printed:
    logger, missing = logging.getLogger("weasyprint"), _MissingGlyphs()
    logger.addHandler(missing)
    try:
        content = document.write_pdf(pdf_tags=sheet.tagged)
    finally:
        logger.removeHandler(missing)
    return Printed(content, frozenset(missing.characters), misfit)


def print_made(make: Callable[[Medium], Sheet]) -> Printed:
    return print_sheet(make(PRINT))


def print_sheet(sheet: Sheet) -> Printed:
    return write(lay_out(sheet), sheet)
