"""A question as it is printed, stored and marked: plain data, with rounded keys and options in their final order.

These structures are the stored format. A new field needs a default; any other change needs a migration.
They hold no cycles, and `gc=False` spares the collector from walking a whole class's questions again and again.
"""

from collections.abc import Sequence
from decimal import Decimal
from string import ascii_uppercase as LETTERS
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from quizgen.questions.blocks import Block, bmatrix

A = TypeVar("A")
T = TypeVar("T")
Style = Literal["open", "choice"]
Cells = tuple[Decimal, ...]
Picks = tuple[int, ...]


class Mistake(Struct, Generic[A], frozen=True, gc=False):
    """A known wrong answer. Wrong methods that agree share one, and each has its diagnosis."""

    answer: A
    diagnoses: tuple[str, ...]

    @property
    def diagnosis(self) -> str:
        return " Or: ".join(self.diagnoses)


class _Part(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    name: str
    prompt: str
    weight: int = 1
    needs: tuple[str, ...] = ()


class NumericPart(_Part, frozen=True, kw_only=True, tag="numeric"):
    """Numbers, row by row. A cell is right within its tolerance of the key, edges included."""

    kind: Literal["number", "shape", "vector", "grid"]
    key: Cells
    tolerance: Cells
    columns: int = 1
    precision: str = ""
    long_decimals: bool = False
    mistakes: tuple[Mistake[Cells], ...] = ()
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()
    proportion: bool = False
    lowest: Decimal | None = None
    highest: Decimal | None = None

    def rows(self, cells: Sequence[T]) -> list[Sequence[T]]:
        return [cells[start : start + self.columns] for start in range(0, len(cells), self.columns)]

    def text(self, answer: Cells) -> str:
        """An answer as a key prints it and a person types it."""
        between = {"shape": " × ", "vector": ", "}.get(self.kind, " ")
        return "; ".join(between.join(f"{cell:f}" for cell in row) for row in self.rows(answer))

    def markdown(self, answer: Cells) -> str:
        if self.kind == "grid":
            return f"${bmatrix(self.rows([f'{cell:f}' for cell in answer]))}$"
        text = self.text(answer).replace("-", "−")
        return f"({text})" if self.kind == "vector" else text

    @property
    def accepted(self) -> str:
        """The accepted range in words; empty when only the key itself is right."""
        if not any(self.tolerance):
            return ""
        if self.kind == "number":
            return f"{self.key[0] - self.tolerance[0]:f} to {self.key[0] + self.tolerance[0]:f}"
        if len(set(self.tolerance)) == 1:
            return f"each ± {self.tolerance[0]:f}"
        return "± " + "; ".join(", ".join(f"{cell:f}" for cell in row) for row in self.rows(self.tolerance))


class ChoicePart(_Part, frozen=True, kw_only=True, tag="choice"):
    """Lettered options. `reasons` has one entry per option, or none."""

    kind: Literal["choice", "choices"]
    options: tuple[str, ...]
    key: Picks
    mistakes: tuple[Mistake[Picks], ...] = ()
    reasons: tuple[str, ...] = ()

    def text(self, answer: Picks) -> str:
        return ", ".join(LETTERS[index] for index in answer)


class SequencePart(_Part, frozen=True, kw_only=True, tag="sequence"):
    """Items in order, or for a matching one item per stem. `listed` items are printed and answered by letter."""

    kind: Literal["sequence", "matching"]
    items: tuple[str, ...]
    key: Picks
    mistakes: tuple[Mistake[Picks], ...] = ()
    stems: tuple[str, ...] = ()
    listed: bool = False
    repeats: bool = False
    any_length: bool = False

    def text(self, answer: Picks) -> str:
        between = ", " if self.kind == "matching" else " → "
        return between.join((LETTERS if self.listed else self.items)[index] for index in answer)


class WrittenPart(_Part, frozen=True, kw_only=True, tag="written"):
    kind: Literal["written"]
    key: str
    rubric: tuple[str, ...]
    lines: int


Part = NumericPart | ChoicePart | SequencePart | WrittenPart


class Posed(Struct, frozen=True, gc=False, omit_defaults=True):
    body: tuple[Block, ...]
    parts: tuple[Part, ...]
    solution: tuple[Block, ...]
    final: int
    room: int


class Variant(Struct, frozen=True, gc=False):
    """One question from a template. `givens` is what `solve` accepts and `answers` what it returns."""

    template: str
    revision: int
    fingerprint: str
    givens: dict[str, Any]
    answers: dict[str, Any]
    question: Posed


def key_text(part: Part) -> str:
    """The text printed in the key. Typing it earns full marks."""
    if isinstance(part, WrittenPart):
        return part.key
    return part.text(part.key)  # type: ignore[arg-type]


def wrong_answers(part: Part) -> list[tuple[str, str]]:
    """Each known wrong answer as text, with its diagnosis."""
    if isinstance(part, WrittenPart):
        return []
    return [(part.text(mistake.answer), mistake.diagnosis) for mistake in part.mistakes]  # type: ignore[arg-type]


def asked(part: Part) -> str:
    """The prompt, with what the student must know about the form of the answer."""
    if isinstance(part, NumericPart) and part.precision:
        return f"{part.prompt} Round to {part.precision}."
    if isinstance(part, NumericPart) and part.long_decimals:
        return f"{part.prompt} Do not round."
    if part.kind == "choices":
        return f"{part.prompt} Choose all that apply: one or more."
    return part.prompt
