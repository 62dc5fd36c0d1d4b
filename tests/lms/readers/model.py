"""What a reader finds in an LMS file. The readers follow each importer's rules, and import nothing from quizgen."""

from collections.abc import Callable
from dataclasses import dataclass, field

import lxml.html


@dataclass
class Field:
    """`kind` is number, text, one, many or essay. Options are HTML, and are answered by their index."""

    kind: str
    options: list[str] = field(default_factory=list)


@dataclass
class Imported:
    """`mark` takes a response for each field, and gives the share of the marks and the feedback on that response."""

    type: str
    stem: str
    fields: list[Field]
    mark: Callable[[list], tuple[float, str]]
    pool: str = ""
    title: str = ""
    id: str = ""
    points: float | None = None
    feedback: str = ""
    pictures: dict[str, bytes] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    source: bytes = b""


def page(html):
    return lxml.html.fragment_fromstring(html or " ", create_parent="div")


def visible(html):
    return " ".join(page(html).text_content().split())


def sources(html):
    return page(html).xpath(".//img/@src") if "<img" in html else []
