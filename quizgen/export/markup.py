"""Markdown with `$LaTeX$` as HTML. Raw HTML, links and images stay text."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Maths = Callable[[str, bool], str]
"""Turns LaTeX, and whether it is displayed on a line of its own, into HTML."""

_HOLE = "\ue000"
# Pandoc's rule: no space inside either dollar and no digit after the closing one, so "$5 or $6" is text.
_MATHS = re.compile(r"\\.|`[^`]*`|\$\$(.+?)\$\$|\$(?!\s)((?:\\.|[^$\\])+)(?<!\s)\$(?!\d)", re.DOTALL)
_MARKUP = re.compile(r"[\\`*_&<>\"\n\r\0]")


def split_maths(text: str) -> tuple[str, list[tuple[str, bool]]]:
    """The text with a hole for each formula, and the formulas."""
    formulas: list[tuple[str, bool]] = []

    def take(match: re.Match[str]) -> str:
        if not match.lastindex:
            return match[0]
        formulas.append((match[match.lastindex].strip(), match.lastindex == 1))
        return _HOLE

    text = text.replace(_HOLE, "").strip()
    return _MATHS.sub(take, text) if "$" in text else text, formulas


def inline(text: str, maths: Maths) -> str:
    """A line of text, with no paragraph around it."""
    skeleton, formulas = split_maths(text)
    return _filled(_rendered(skeleton, False) if _MARKUP.search(skeleton) else skeleton, formulas, maths)


def paragraphs(text: str, maths: Maths) -> str:
    """Paragraphs, lists and code. A single line that starts with a number is a paragraph, and not a list."""
    if "\n" not in text.strip() and not text.startswith("- "):
        return f"<p>{inline(text, maths)}</p>" if text.strip() else ""
    skeleton, formulas = split_maths(text)
    return _filled(_rendered(skeleton, True), formulas, maths)


def _filled(html: str, formulas: list[tuple[str, bool]], maths: Maths) -> str:
    first, *rest = html.split(_HOLE)
    return first + "".join(maths(*formula) + after for formula, after in zip(formulas, rest))


@lru_cache(maxsize=4096)
def _rendered(skeleton: str, blocks: bool) -> str:
    return str(_parser().render(skeleton) if blocks else _parser().renderInline(skeleton)).strip()


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"xhtmlOut": True}).enable(
        ["backticks", "emphasis", "escape", "fence", "list", "newline"]
    )
