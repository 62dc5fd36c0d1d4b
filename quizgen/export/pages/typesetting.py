"""A sheet as a PDF, through WeasyPrint."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydyf import PDF, Stream

from quizgen.export.pages.content import Medium
from quizgen.export.pages.engine import font_configuration, weasyprint
from quizgen.export.pages.pictures import Pictures
from quizgen.export.pages.print_medium import LARGE_PRINT, PRINT
from quizgen.export.pages.recording import content_of
from quizgen.export.pages.sheet import Sheet, stylesheet


@dataclass(frozen=True)
class Printed:
    """`missing` holds the characters that no font has. `misfit` says that a paper broke out of the class's layout."""

    content: bytes
    missing: frozenset[str] = frozenset()
    misfit: bool = False


@cache
def page_style() -> Any:
    return weasyprint().CSS(string=stylesheet("page"))


@cache
def _only_embedded_data() -> Any:
    return weasyprint().urls.URLFetcher(allowed_protocols={"data"})


def sized_html(sheet: Sheet) -> str:
    size = f"{sheet.form.paper}{' landscape' * ('landscape' in sheet.classes)}"
    return sheet.html(f"<style>@page {{ size: {size} }}</style>")


def lay_out(html: str, *, tag_cells: bool = False) -> Any:
    """WeasyPrint's own tags allow none inside a picture, so by default a grid is a figure with its cells as alt text."""
    parsed = weasyprint().HTML(string=html, url_fetcher=_only_embedded_data())
    return parsed.render(font_configuration(), stylesheets=[page_style()], cache=Pictures(tag_cells=tag_cells))


def write(document: Any, *, tagged: bool = False, finish: Callable[[PDF], object] = lambda pdf: None) -> Printed:
    def finisher(_: object, pdf: PDF) -> None:
        finish(pdf)
        # WeasyPrint would compress at level 9, which takes a tenth of a paper's time for a slightly smaller file.
        for each in pdf.objects:
            if isinstance(each, Stream) and each.compress:
                each.stream, each.compress = [zlib.compress(content_of(each), 3)], False
                each.extra["Filter"] = "/FlateDecode"

    content = document.write_pdf(pdf_tags=tagged, finisher=finisher)
    return Printed(content, frozenset(chr(code) for font in document.fonts.values() for code in font.missing))


def print_made(make: Callable[[Medium], Sheet], *, large: bool = False) -> Printed:
    return print_sheet(make(LARGE_PRINT if large else PRINT))


def print_sheet(sheet: Sheet) -> Printed:
    return write(lay_out(sized_html(sheet)), tagged=sheet.tagged)
