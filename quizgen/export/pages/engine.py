"""Loading WeasyPrint, and giving it the fonts."""

import ctypes.util
import io
import platform
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from types import ModuleType
from typing import Any

from quizgen.export.pages.fonts import font_files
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
def font_configuration() -> Any:
    fonts = weasyprint().text.fonts.FontConfiguration()
    faces = "".join(f"@font-face {{ {face} src: url('{path.as_uri()}') }}" for face, path in font_files().items())
    fetcher = weasyprint().urls.URLFetcher(allowed_protocols={"file"})
    weasyprint().CSS(string=faces, font_config=fonts, url_fetcher=fetcher)  # reading the rules registers the fonts
    return fonts
