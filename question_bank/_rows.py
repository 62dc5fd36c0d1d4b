"""A row of numbers, which may hold only one: how it is drawn, printed and asked for."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from quizgen.authoring import Draw, Exact, ExactVector, Field, Follows, Number, Real, Vector, num, products, vec
from quizgen.solvers.algebra import magnitude

Row = Sequence[Real]
Features = Annotated[list[Exact], Field(min_length=1, max_length=64)]


def row_part(
    name: str,
    prompt: str,
    values: Row,
    *,
    mistakes: Mapping[str, Row | Callable[[], Row]],
    labels: Sequence[str] = (),
    follows: Follows | None = None,
    places: int | None = None,
    weight: int = 1,
) -> Number | Vector:
    """A vector, or a number when there is only one. Mistakes and follow-through give rows either way."""
    if len(values) > 1:
        return Vector(
            name, prompt, values, mistakes=mistakes, labels=labels, follows=follows, places=places, weight=weight
        )
    if follows:
        follows = Follows(*follows.parts, by=partial(_only, follows.by))
    wrong = {diagnosis: partial(_only, row) for diagnosis, row in mistakes.items()}
    return Number(name, prompt, values[0], mistakes=wrong, follows=follows, places=places, weight=weight)


def _only(row: Row | Callable[..., Row], *earlier: object) -> Real:
    return (row(*earlier) if callable(row) else row)[0]


def from_row(part: str, by: Callable[[Any], Any]) -> Follows:
    """Follow-through from a part that `row_part` made."""
    return Follows(part, by=lambda answer: by(answer if isinstance(answer, Sequence) else [answer]))


def row_text(values: Row, places: int | None = None) -> str:
    return vec(values, places) if len(values) > 1 else num(values[0], places)


def symbols(letter: str, count: int) -> list[str]:
    """In LaTeX, without dollars."""
    return [f"{letter}_{{{number}}}" for number in range(1, count + 1)] if count > 1 else [letter]


def labels(letter: str, count: int, *more: str) -> list[str]:
    return [f"${symbol}$" for symbol in (*symbols(letter, count), *more)]


def weighted_sum(weights: Row, x: Row, bias: Real) -> str:
    """A net input with the numbers put in."""
    return f"{products(weights, x)} {'-' if bias < 0 else '+'} {num(magnitude(bias))}"


def draw_weights(draw: Draw, count: int, most: int = 2, parts: int = 2) -> ExactVector:
    """Multiples of 1 / `parts` up to `most`, none of them 0."""
    return [Fraction(draw.integer(1, most * parts) * draw.pick(-1, 1), parts) for _ in range(count)]


def draw_tenths(draw: Draw, *tenths: int) -> Fraction:
    return Fraction(draw.pick(*tenths), 10)
