"""The only source of randomness that a template may use."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from random import Random
from threading import Lock
from typing import TYPE_CHECKING, Literal, TypeVar

from quizgen.questions.errors import Rejected
from quizgen.questions.numbers import Real, exact

if TYPE_CHECKING:
    from faker import Faker

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")

T = TypeVar("T")


class Chance:
    """A stream of random choices, fixed by a seed.

    `Random` hashes a text seed with SHA-512, so the numbers on a paper do not lead back to it. Every choice is made
    from `random()`, the one method whose stream Python promises to keep between versions.
    """

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random
        self.history: list[int] = []

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if high < low:
            raise Rejected(f"There is no whole number from {low} to {high}.")
        self.history.append(low + int(self._random() * (high - low + 1)))
        return self.history[-1]

    def nonzero(self, low: int, high: int) -> int:
        return self.pick(*(value for value in range(low, high + 1) if value))

    def pick(self, *options: T) -> T:
        return options[self.integer(0, len(options) - 1)]

    def coin(self, probability: float = 0.5) -> bool:
        self.history.append(self._random() < probability)
        return bool(self.history[-1])

    def decimal(self, low: Real, high: Real, step: Real = 0.1) -> Fraction:
        """An exact number from `low` to `high` in steps of `step`."""
        return self.vector(1, low, high, step)[0]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """`count` of the options, none twice, in random order."""
        pool = list(options)
        return [pool.pop(self.integer(0, len(pool) - 1)) for _ in range(count)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        pool = list(options)
        return self.sample(pool, len(pool))

    def vector(self, length: int, low: Real, high: Real, step: Real = 1) -> list[Fraction]:
        first, size, below, steps = _ladder(low, high, step)
        return [_fraction(first + size * self.integer(0, steps), below) for _ in range(length)]

    def matrix(self, rows: int, columns: int, low: Real, high: Real, step: Real = 1) -> list[list[Fraction]]:
        cells = self.vector(rows * columns, low, high, step)
        return [cells[row * columns : (row + 1) * columns] for row in range(rows)]

    def distribution(self, length: int, step: Real = 0.1) -> list[Fraction]:
        """Positive multiples of `step` that sum to exactly 1."""
        units = int(1 / exact(step))
        cuts = [0, *sorted(self.sample(range(1, units), length - 1)), units]
        return [Fraction(cuts[index + 1] - cuts[index], units) for index in range(length)]


_fraction = lru_cache(maxsize=4096)(Fraction)


@lru_cache(maxsize=1024)
def _ladder(low: Real, high: Real, step: Real) -> tuple[int, int, int, int]:
    """The first value and the step as numerators, their common denominator, and the number of steps."""
    start, size = exact(low), exact(step)
    below = start.denominator * size.denominator
    return int(start * below), int(size * below), below, (exact(high) - start) // size


class Draw(Chance):
    """What a template draws its givens from.

    Its own choices differ between versions. Those of `fixed` are the same on every version of a slot, and decide
    the structure: shapes, the number of layers, which activation. Never let a varying choice decide whether or how
    `fixed` is asked.
    """

    def __init__(self, numbers: str, structure: str, difficulty: Difficulty, calculator: bool = True) -> None:
        super().__init__(numbers)
        self._structure = structure
        self.difficulty = difficulty
        self.calculator = calculator

    @cached_property
    def fixed(self) -> Chance:
        return Chance(self._structure)

    def by_difficulty(self, easy: T, medium: T, hard: T) -> T:
        return {"easy": easy, "medium": medium, "hard": hard}[self.difficulty]

    def require(self, condition: object, reason: str) -> None:
        """Give up this draw unless the condition holds. `quizgen check` counts the reasons."""
        if not condition:
            raise Rejected(reason)

    def person(self) -> str:
        """A first name, for a cosmetic field."""
        return self._story("first_name")

    def place(self) -> str:
        """An invented town, for a cosmetic field."""
        return self._story("city")

    def _story(self, kind: str) -> str:
        with _faker_lock:
            faker = _faker()
            faker.seed_instance(self.integer(0, 2**48))
            return str(faker.format(kind))


_faker_lock = Lock()


@cache
def _faker() -> "Faker":
    from faker import Faker

    return Faker("en_US", providers=["faker.providers.person", "faker.providers.address"], use_weighting=False)
