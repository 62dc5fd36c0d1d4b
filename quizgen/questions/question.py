"""A question as its template writes it: exact values, before any rounding or shuffling."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from quizgen.questions.blocks import Block
from quizgen.questions.numbers import Real

V = TypeVar("V")


class Follows:
    """How a part follows from earlier ones, so that a student's own earlier answers can be carried through.

    `by` receives the named parts' answers in order, each in the form of that part's value.
    """

    def __init__(self, *parts: str, by: Callable[..., Any]) -> None:
        self.parts = parts
        self.by = by


@dataclass(slots=True)
class Answer(Generic[V]):
    """What every computed part declares.

    `mistakes` maps a diagnosis to the value that the wrong method gives. A value may be None, or a function that
    raises ValueError or ArithmeticError, where the method gives nothing for these givens.
    """

    name: str
    prompt: str
    value: V
    _: KW_ONLY
    mistakes: Mapping[str, V | Callable[[], V | None] | None] = field(default_factory=dict)
    follows: Follows | None = None
    weight: int = 1


@dataclass(slots=True, kw_only=True)
class Numeric(Answer[V]):
    """Exact unless `places` or `figures` is given. Filler options of a multiple choice stay `within` the bounds."""

    places: int | None = None
    figures: int | None = None
    proportion: bool = False
    within: tuple[Real | None, Real | None] | None = None


@dataclass(slots=True)
class Number(Numeric[Real]):
    """One number."""


@dataclass(slots=True)
class Shape(Numeric[Sequence[int]]):
    """A tensor's sizes, written 14 × 14 × 32."""


@dataclass(slots=True, kw_only=True)
class Vector(Numeric[Sequence[Real]]):
    """A row of numbers, with an optional label over each."""

    labels: Sequence[str] = ()


@dataclass(slots=True, kw_only=True)
class Grid(Numeric[Sequence[Sequence[Real]]]):
    """A matrix of numbers."""

    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()


@dataclass(slots=True, kw_only=True)
class Choice(Answer[str]):
    """One of `options`, which are shuffled unless `ordered`. `explanation` says why the key is right."""

    options: Sequence[str]
    ordered: bool = False
    explanation: str = ""


@dataclass(slots=True, kw_only=True)
class Choices(Answer[Sequence[str]]):
    """Every right one of `options`. `reasons` says of an option why it is right or wrong."""

    options: Sequence[str]
    ordered: bool = False
    reasons: Mapping[str, str] = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Order(Answer[Sequence[str]]):
    """A sequence of `items`, such as a path of states.

    Short items are written out. `listed` items are printed as a shuffled list and answered by letter.
    With `any_length`, the number of entries is part of the answer.
    """

    items: Sequence[str]
    listed: bool = False
    repeats: bool = False
    any_length: bool = False


@dataclass(slots=True, kw_only=True)
class Matching(Answer[Sequence[str]]):
    """For each of `stems`, one of `options`, which are shuffled unless `ordered`.

    With `mixed`, the stems are shuffled too. Such a part can neither name mistakes nor be followed from.
    """

    stems: Sequence[str]
    options: Sequence[str]
    mixed: bool = False
    ordered: bool = False


@dataclass(slots=True)
class Written:
    """A few sentences, marked by a person. Each line of the rubric earns an equal share."""

    name: str
    prompt: str
    value: str
    _: KW_ONLY
    rubric: Sequence[str]
    lines: int = 4
    weight: int = 2


AnyPart = Number | Shape | Vector | Grid | Choice | Choices | Order | Matching | Written


class Question:
    """What a template returns.

    Args:
        body: The text, matrices, tables and figures that all parts share.
        parts: What is asked.
        solution: The worked solution.
        final: The part to ask where only one can be; the last by default.
        answers: What `solve` returns besides, or in place of, the parts' values.
        must_catch: Diagnoses that the question is about. A draw is rejected when one of them gives the key.
        flaws: Reasons to reject a draw, each with whether it holds. `solve` ignores them.
        lookups: The values of exp, log and roots that it needs, by their LaTeX. Printed when calculators are not allowed.
            A function that gives them is called only then.
        room: Lines of space for working; by default, enough for its parts.
    """

    def __init__(
        self,
        *body: Block,
        parts: Sequence[AnyPart],
        solution: Sequence[Block],
        final: str | None = None,
        answers: Mapping[str, object] | None = None,
        must_catch: Sequence[str] = (),
        flaws: Mapping[str, object] | None = None,
        lookups: Mapping[str, Real] | Callable[[], Mapping[str, Real]] | None = None,
        room: int | None = None,
    ) -> None:
        self.body = body
        self.parts = parts
        self.solution = solution
        self.final = final
        self.answers = {part.name: part.value for part in parts} | dict(answers or {})
        self.must_catch = must_catch
        self.flaws = flaws or {}
        self._lookups = lookups or {}
        self.room = room

    @property
    def lookups(self) -> Mapping[str, Real]:
        return self._lookups() if callable(self._lookups) else self._lookups
