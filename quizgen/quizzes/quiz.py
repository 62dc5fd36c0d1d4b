"""A quiz as it is stored: everything that a reprint or a marking needs, with no template at hand.

These structures are the stored format. A new field needs a default; any other change needs a migration.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from string import ascii_lowercase
from typing import Any, Literal

from msgspec import Struct, json

from quizgen.questions.chance import Difficulty
from quizgen.questions.grading import tidy
from quizgen.questions.posed import Part, Style, Variant

PaperSize = Literal["a4", "letter"]
Kind = Literal["quiz", "worksheet", "bank"]


class Heading(Struct, frozen=True):
    title: str = ""
    instructions: str = ""
    shuffle: bool = False


class Form(Struct, frozen=True):
    """What is printed around the questions. `logo` is a data: URL."""

    title: str
    words: dict[str, str]
    sections: tuple[Heading, ...] = (Heading(),)
    course: str = ""
    date: str = ""
    duration: str = ""
    instructions: str = ""
    logo: str = ""
    language: str = "en"
    paper: PaperSize = "a4"
    calculator: bool | None = None
    cover: bool = False
    formula_sheet: bool = False


class Slot(Struct, frozen=True):
    """One place on the paper, which every version fills from the same template.

    `given` holds pinned givens and `written` a one-off question; either makes it the same on every version.
    """

    id: str
    template: str
    title: str
    points: Decimal
    difficulty: Difficulty
    style: Style = "open"
    section: int = 0
    structure: str | None = None
    formulas: dict[str, str] = {}
    given: dict[str, Any] | None = None
    written: dict[str, Any] | None = None
    reuse: bool = False

    @property
    def fixed(self) -> bool:
        return self.given is not None or self.written is not None


class Item(Struct, frozen=True, gc=False):
    """A question on one paper."""

    slot: str
    variant: Variant
    part_points: tuple[Decimal, ...]

    @property
    def points(self) -> Decimal:
        return tidy(sum(self.part_points, Decimal(0)))

    def labelled(self, number: int) -> Iterator[tuple[str, Part, Decimal]]:
        """Each part with its printed label (`3`, or `3a`, `3b`) and its points."""
        parts = self.variant.question.parts
        for letter, part, points in zip(ascii_lowercase, parts, self.part_points):
            yield f"{number}{letter * (len(parts) > 1)}", part, points

    def __reduce__(self) -> tuple[Callable[[bytes], "Item"], tuple[bytes]]:
        """It goes to a worker as JSON, which is five times as quick as pickling its decimals."""
        return _item_from, (json.encode(self),)


def _item_from(encoded: bytes) -> Item:
    return json.decode(encoded, type=Item)


class Student(Struct, frozen=True):
    """`identifiers` keeps whatever else the roster knew the student by, for gradebook files."""

    name: str
    id: str = ""
    identifiers: dict[str, str] = {}
    large_print: bool = False


class Paper(Struct, frozen=True):
    """One version. `items` are in printed order."""

    code: str
    version: int
    items: tuple[Item, ...]
    student: Student | None = None
    replaced_by: str | None = None

    @property
    def points(self) -> Decimal:
        return tidy(sum((item.points for item in self.items), Decimal(0)))

    def find(self, slot: str) -> tuple[int, Item]:
        """A slot's question on this paper, and its printed number."""
        return next((number, item) for number, item in enumerate(self.items, 1) if item.slot == slot)


class Quiz(Struct, frozen=True):
    """`founders` counts the versions that it was made with; they alone decide the page layout.

    `retired` holds the slot that each redraw replaced, oldest first, for reprinting the papers that had it.
    """

    code: str
    kind: Kind
    created: str
    seed: str
    form: Form
    blueprint: dict[str, Any]
    slots: tuple[Slot, ...]
    founders: int
    avoids: tuple[str, ...] = ()
    papers: tuple[Paper, ...] = ()
    retired: tuple[Slot, ...] = ()


class Listing(Struct, frozen=True):
    """A stored quiz in one line."""

    code: str
    kind: Kind
    created: str
    title: str
    questions: int
    papers: int
