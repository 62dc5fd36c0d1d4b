"""A document before it becomes a PDF or a web page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

from quizgen.quizzes.quiz import Form

_MM = 96 / 25.4
_PAGES = {"a4": (210, 297), "letter": (215.9, 279.4)}
_MARGINS = (36, 38)
"""Left and right together, and top and bottom, as page.css has them. All are in mm."""


@dataclass(frozen=True)
class Sheet:
    """`body` is HTML and `style` is CSS. All the rest is plain text, printed on every page."""

    form: Form
    title: str
    body: str
    top_left: str = ""
    top_right: str = ""
    bottom_left: str = ""
    classes: str = ""
    style: str = ""
    tagged: bool = False

    def html(self, head: str = "", body: str | None = None) -> str:
        # The page margins read their texts from attributes, so that no user's text is ever part of a stylesheet.
        running = {
            "left": self.top_left,
            "right": self.top_right,
            "foot": self.bottom_left,
            "page": self.form.words["page"],
            "of": self.form.words["of"],
        }
        attributes = "".join(f' data-{name}="{escape(text)}"' for name, text in running.items())
        return (
            f'<!DOCTYPE html><html lang="{escape(self.form.language)}" class="{self.form.paper} {self.classes}">'
            f'<head><meta charset="utf-8"><title>{escape(self.title)}</title>{head}'
            f"{f'<style>{self.style}</style>' * bool(self.style)}</head>"
            f"<body{attributes}>{self.body if body is None else body}</body></html>"
        )


def page_size(form: Form) -> tuple[float, float]:
    """Width and height in pixels."""
    width, height = _PAGES[form.paper]
    return width * _MM, height * _MM


def text_size(form: Form, *, landscape: bool = False) -> tuple[float, float]:
    """The page within its margins."""
    width, height = page_size(form)[:: -1 if landscape else 1]
    return width - _MARGINS[0] * _MM, height - _MARGINS[1] * _MM


@cache
def stylesheet(name: str) -> str:
    return Path(__file__).with_name(f"{name}.css").read_text(encoding="utf-8")


def shortened(text: str, length: int = 48) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def standalone(sheets: Sequence[Sheet]) -> bytes:
    """One web page that loads nothing."""
    first = sheets[0]
    head = (
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"""
        f"<style>{stylesheet('page')}{stylesheet('screen')}</style>"
    )
    banner = (
        f"<header class=banner><span>{escape(first.top_left)}</span> <span>{escape(first.top_right)}</span></header>"
    )
    return first.html(head, f"{banner}<main>{''.join(sheet.body for sheet in sheets)}</main>").encode()
