"""Rounding, and numbers as they are printed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

Real = int | Fraction | float
Step = Callable[[Real], Real]
"""Applied to each intermediate result. It changes nothing, except while the accepted range is being measured."""

MOST_EXACT_PLACES = 6
_ONE = Decimal(1)


def _ratio(value: Real | Decimal) -> tuple[int, int]:
    return _float_ratio(value) if isinstance(value, float) else value.as_integer_ratio()


@lru_cache(maxsize=1024)
def _float_ratio(value: float) -> tuple[int, int]:
    """The number meant. A float is read in decimal, so 419.5675 is a half and not 419.56749999."""
    return Decimal(f"{value:.14g}").as_integer_ratio()


def exact(value: Real | Decimal) -> Fraction:
    return value if type(value) is Fraction else Fraction(*_ratio(value))


def is_exactly(value: Real, printed: Decimal) -> bool:
    return _ratio(value) == printed.as_integer_ratio()


def round_half_away(value: Real | Decimal, places: int) -> Decimal:
    """The one rounding rule: halves go away from zero, and zero has no sign."""
    return _rounded(*_ratio(value), places)


@lru_cache(maxsize=8192)
def _rounded(numerator: int, denominator: int, places: int) -> Decimal:
    top, bottom = abs(numerator) * 10 ** max(places, 0), denominator * 10 ** max(-places, 0)
    units = (2 * top + bottom) // (2 * bottom)
    return Decimal(f"{-units if numerator < 0 else units}E{-places}")


def terminating(value: Real, most_places: int = MOST_EXACT_PLACES) -> Decimal | None:
    """The value as a short decimal without loss, if it is one."""
    return _terminating(*_ratio(value), most_places)


@lru_cache(maxsize=8192)
def _terminating(numerator: int, denominator: int, most_places: int) -> Decimal | None:
    for places in range(most_places + 1):
        if 10**places % denominator == 0:
            return Decimal(f"{numerator * 10**places // denominator}E-{places}")
    return None


@dataclass(frozen=True, slots=True)
class Precision:
    """Decimal places, or significant figures."""

    digits: int
    significant: bool = False

    def round(self, value: Real) -> Decimal:
        if not self.significant or not value:
            return _rounded(*_ratio(value), self.digits)
        numerator, denominator = _ratio(value)
        places = self.digits - 1 - (Decimal(numerator) / denominator).adjusted()
        rounded = _rounded(numerator, denominator, places)
        carried = len(rounded.as_tuple().digits) > self.digits  # 0.09996 becomes 0.100, not 0.1000
        return _rounded(numerator, denominator, places - 1) if carried else rounded

    def step(self, value: Real) -> Real:
        """An intermediate result as a student who rounds to this precision writes it."""
        if isinstance(value, int):
            return value
        return float(self.round(value)) if isinstance(value, float) else exact(self.round(value))

    def __str__(self) -> str:
        noun = "significant figure" if self.significant else "decimal place"
        return f"{self.digits} {noun}{'s' * (self.digits != 1)}" if self.digits else "the nearest whole number"


def last_place(number: Decimal) -> Decimal:
    """One unit in the last printed digit."""
    return _ONE.scaleb((number * 0).adjusted())  # a zero's adjusted exponent is its exponent


def readable(value: Real) -> Decimal:
    """Four places, or four significant figures for a small value."""
    return Precision(4, significant=-0.1 < value < 0.1).round(value)


def num(value: Real, places: int | None = None, *, figures: int | None = None) -> str:
    """A number for a question's text or formulas.

    Without a precision, an exact number prints exactly (`0.25`, `1/3`) and an irrational one to four places.
    """
    if places is None and figures is None and not isinstance(value, float):
        return _exact_text(*value.as_integer_ratio())
    if figures is not None:
        return f"{Precision(figures, significant=True).round(value):f}"
    if places is not None:
        return f"{round_half_away(value, places):f}"
    short = terminating(value)
    return f"{readable(value) if short is None else short:f}"


@lru_cache(maxsize=8192)
def _exact_text(numerator: int, denominator: int) -> str:
    short = _terminating(numerator, denominator, 12)
    return f"{numerator}/{denominator}" if short is None else f"{short:f}"


def factor(value: Real, places: int | None = None) -> str:
    """Like `num`, in brackets where a product or a power needs them: `(-3)`, `(1/3)`."""
    text = num(value, places)
    return f"({text})" if text.startswith("-") or "/" in text else text


def terms(values: Iterable[Real], places: int | None = None) -> str:
    """A sum as it is written on a board: `3 - 2 + 0.5`."""
    return " + ".join(num(value, places) for value in values).replace("+ -", "- ")


def products(left: Iterable[Real], right: Iterable[Real]) -> str:
    """A dot product written out, in LaTeX."""
    return " + ".join(rf"{factor(a)} \cdot {factor(b)}" for a, b in zip(left, right, strict=True))


def vec(values: Iterable[Real], places: int | None = None) -> str:
    """A point or vector in a line of text: `(1, -2)`."""
    return f"({', '.join(num(value, places) for value in values)})"


def dims(*sizes: int) -> str:
    """A shape, in LaTeX."""
    return r" \times ".join(map(str, sizes))


def plural(count: int | Decimal, noun: str, many: str = "") -> str:
    """A count with its noun: `1 filter`, `8 filters`."""
    return f"{count} {noun if count == 1 else many or noun + 's'}"
