"""From a numeric part's exact value to its key, its accepted range and its wrong answers."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal

from quizgen.questions.mistakes import named_mistakes
from quizgen.questions.numbers import Precision, Real, is_exactly, last_place, readable, terminating
from quizgen.questions.posed import Cells, NumericPart
from quizgen.questions.question import Grid, Number, Numeric, Shape, Vector

ZERO = Decimal(0)
_CENT = Decimal("0.01")

_KINDS: dict[type, Literal["number", "shape", "vector", "grid"]] = {
    Number: "number",
    Shape: "shape",
    Vector: "vector",
    Grid: "grid",
}


def cells_of(part: Numeric[Any], value: Any) -> list[Real] | None:
    """A value row by row, or None when it has not the shape of the part's own value."""
    if isinstance(part, Number):
        return [value]
    if len(value) != len(part.value):
        return None
    if not isinstance(part, Grid):
        return list(value)
    return [cell for row in value for cell in row] if all(len(row) == len(part.value[0]) for row in value) else None


def in_form_of(part: Numeric[Any], cells: Sequence[Real]) -> Any:
    """Cells arranged as the part's own value is: a number, a list, or a list of rows."""
    if isinstance(part, Grid):
        columns = len(part.value[0])
        return [list(cells[start : start + columns]) for start in range(0, len(cells), columns)]
    return cells[0] if isinstance(part, Number) else list(cells)


def precision_of(part: Numeric[Any]) -> Precision | None:
    """The stated precision; None for an exact answer. Givens such as 1/3 can force one on an exact part."""
    if part.figures is not None:
        return Precision(part.figures, significant=True)
    if part.places is not None:
        return Precision(part.places)
    cells = cells_of(part, part.value) or []
    if all(isinstance(cell, int) or terminating(cell) is not None for cell in cells):
        return None
    return Precision(4, significant=any(cell and -0.01 < cell < 0.01 for cell in cells))


def settle_numeric(part: Numeric[Any], when_rounding: Sequence[Any]) -> NumericPart:
    """`when_rounding` holds the values that students reach when they round their intermediate results."""
    precision = precision_of(part)

    def printed(value: Any) -> Cells | None:
        cells = cells_of(part, value)
        try:
            return None if cells is None else tuple(map(precision.round if precision else _as_it_is, cells))
        except (ValueError, OverflowError):  # not a number, or infinite
            return None

    key = printed(part.value)
    if not key:
        raise ValueError(f"The part '{part.name}' has no finite, rectangular value.")
    tolerance: Cells = (ZERO,) * len(key)
    if precision:
        reached = [cells for value in (part.value, *when_rounding) if (cells := cells_of(part, value))]
        tolerance = tuple(_tolerance(cell, values, precision) for cell, values in zip(key, zip(*reached)))
        if any(tolerance) and not precision.significant:  # one rule for all cells is easier to mark by
            tolerance = tuple(max(room, last_place(key[0])) for room in tolerance)
    lowest, highest = (0, 1) if part.proportion else part.within or (None, None)
    return NumericPart(
        name=part.name,
        prompt=part.prompt,
        weight=part.weight,
        needs=part.follows.parts if part.follows else (),
        kind=_KINDS[type(part)],
        key=key,
        tolerance=tolerance,
        columns=len(part.value[0]) if isinstance(part, Grid) else len(key),
        precision=str(precision or ""),
        long_decimals=not precision and any(last_place(cell) < _CENT for cell in key),
        mistakes=named_mistakes(part.mistakes, key, printed),
        row_labels=tuple(part.row_labels) if isinstance(part, Grid) else (),
        column_labels=tuple(getattr(part, "column_labels", None) or getattr(part, "labels", ())),
        proportion=part.proportion,
        lowest=None if lowest is None else _as_it_is(lowest),
        highest=None if highest is None else _as_it_is(highest),
    )


def _as_it_is(value: Real) -> Decimal:
    short = terminating(value)
    return readable(value) if short is None else short


def _tolerance(key: Decimal, reached: Sequence[Real], precision: Precision) -> Decimal:
    """Wide enough for every value reached, and one last digit more for steps that the template does not mark."""
    if all(is_exactly(value, key) for value in reached):
        return ZERO
    unit = last_place(key)
    return (max(abs(precision.round(value) - key) for value in reached) + unit).quantize(unit)


def in_range(part: NumericPart, answer: Cells) -> bool:
    return all(abs(cell - key) <= tolerance for cell, key, tolerance in zip(answer, part.key, part.tolerance))
