"""A hidden Markov model as givens: how it is drawn, and how it is shown."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from quizgen.authoring import (
    Block,
    Cosmetic,
    Draw,
    ExactMatrix,
    ExactVector,
    Field,
    Givens,
    Name,
    Real,
    num,
    side_by_side,
    table,
)
from quizgen.solvers.algebra import transpose
from quizgen.solvers.hmm import Model, check_model

# What is modelled, its states, and for each state the observation that is typical of it.
STORIES = {
    2: [
        ("a person in a video", ["Sit", "Walk"], ["Still", "Moving"]),
        ("a field in satellite images", ["Bare", "Crop"], ["Brown", "Green"]),
        ("a driver on camera", ["Alert", "Drowsy"], ["Eyes open", "Eyes shut"]),
        ("a road on a traffic camera", ["Free", "Jammed"], ["Fast", "Slow"]),
        ("the sky on a webcam", ["Clear", "Cloudy"], ["Bright", "Dim"]),
    ],
    3: [
        ("a person in a video", ["Sit", "Walk", "Run"], ["Still", "Slow", "Fast"]),
        ("a field in satellite images", ["Bare", "Growing", "Ripe"], ["Brown", "Green", "Yellow"]),
        ("a face in a video", ["Calm", "Happy", "Cross"], ["Blank", "Smile", "Frown"]),
    ],
}
TRANSPOSED = "Read the transition table with its columns as the 'from' state."
NO_INITIAL = "Left out the initial probabilities."
NO_EMISSION = "Left out the emission probabilities after the first step."


class Observations(Givens):
    states: Cosmetic[list[Name]] = Field(min_length=2)
    symbols: Cosmetic[list[Name]] = Field(min_length=1, max_length=20)
    initial: ExactVector
    transition: ExactMatrix
    emission: ExactMatrix
    observed: Cosmetic[list[Name]] = Field(min_length=1)
    subject: Cosmetic[Name] = "a sequence"

    def read(self) -> tuple[Model, list[int]]:
        """The checked model, and the observations as indices."""
        model = Model(self.initial, self.transition, self.emission)
        check_model(model, len(self.states), len(self.symbols))
        indices([], self.states, "states")
        return model, indices(self.observed, self.symbols, "symbols")


def indices(words: Sequence[str], names: Sequence[str], kind: str) -> list[int]:
    if len(set(names)) < len(names):
        raise ValueError(f"Two of the {kind} have the same name.")
    if unknown := [word for word in words if word not in names]:
        raise ValueError(f"'{unknown[0]}' is not one of the {kind}: {', '.join(names)}.")
    return [names.index(word) for word in words]


def _peaked(draw: Draw, size: int, peak: int) -> list[int]:
    """A distribution in tenths whose one largest entry is at `peak`."""
    top = draw.integer(6, 9) if size == 2 else draw.integer(5, 8)
    second = draw.integer(1, 9 - top) if size == 3 else 10 - top
    tenths = [second, 10 - top - second][: size - 1]
    tenths.insert(peak, top)
    return tenths


def _uneven(draw: Draw, size: int) -> list[int]:
    """Any distribution in tenths without a zero."""
    return [high - low for low, high in pairwise([0, *sorted(draw.sample(range(1, 10), size - 1)), 10])]


def _moves(draw: Draw, size: int) -> list[list[int]]:
    """States tend to last, as they do in a video. The rows differ, and the table does not read the same both ways."""
    while True:
        rows = [_peaked(draw, size, state) if draw.coin(0.7) else _uneven(draw, size) for state in range(size)]
        if rows != transpose(rows) and rows[0] != rows[1]:
            return rows


def _probabilities(tenths: Sequence[Sequence[Real]]) -> list[list[Fraction]]:
    return [[Fraction(int(each), 10) for each in row] for row in tenths]


def draw_transition(draw: Draw, size: int) -> list[list[Fraction]]:
    return _probabilities(_moves(draw, size))


def draw_observations(draw: Draw, suits: Callable[[Model, list[int]], bool] | None = None) -> Observations:
    """`suits` sees each candidate in whole tenths, which rank the paths alike and are far quicker than fractions."""
    size, steps = draw.by_difficulty((2, 2), (2, 3), draw.fixed.pick((3, 3), (2, 4)))
    story = draw.pick(*STORIES[size])
    while True:
        initial, transition = _uneven(draw, size), _moves(draw, size)
        emission = [_peaked(draw, size, state) for state in range(size)]
        observed = draw.shuffled(draw.sample(range(size), 2) + [draw.integer(0, size - 1) for _ in range(steps - 2)])
        model = Model(initial, transition, emission)
        if suits is None or suits(model, observed):
            return told(story, model, observed)


def told(story: tuple[str, list[str], list[str]], tenths: Model, observed: Sequence[int]) -> Observations:
    """A model in whole tenths as givens, in the words of one of the `STORIES`."""
    subject, states, symbols = story
    return Observations(
        states=states,
        symbols=symbols,
        initial=_probabilities([tenths.initial])[0],
        transition=_probabilities(tenths.transition),
        emission=_probabilities(tenths.emission),
        observed=[symbols[symbol] for symbol in observed],
        subject=subject,
    )


def transition_cells(
    states: Sequence[str], rows: Sequence[Sequence[Real | str]]
) -> tuple[list[str], list[list[Real | str]]]:
    """The header and the rows of a transition table."""
    return ["", *(f"to {state}" for state in states)], [[f"from {state}", *row] for state, row in zip(states, rows)]


def described(given: Observations) -> list[Block]:
    emission: list[list[Real | str]] = [[state, *row] for state, row in zip(given.states, given.emission)]
    return [
        f"A hidden Markov model describes {given.subject}. It has these probabilities, and no end state.",
        side_by_side(
            table(["State", r"$\pi$"], zip(given.states, given.initial), caption="Initial"),
            table(*transition_cells(given.states, given.transition), caption="Transition $A$"),
            table(["State", *given.symbols], emission, caption="Emission $B$"),
        ),
        f"The observations, in order, are $X$ = ({', '.join(given.observed)}).",
    ]


def short(value: Real) -> str:
    """In full up to eight places, which covers every draw. Longer products are cut to five figures."""
    return num(value) if value * 10**8 % 1 == 0 else num(value, figures=5)
