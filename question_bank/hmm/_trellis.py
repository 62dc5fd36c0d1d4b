"""What the forward and Viterbi questions share: the table, its mistakes, its working and its picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product

from question_bank.hmm._model import NO_EMISSION, NO_INITIAL, TRANSPOSED, Observations, short
from quizgen.authoring import GREY, Canvas, Figure, Grid, Real, factor, num
from quizgen.solvers.algebra import transpose
from quizgen.solvers.hmm import Model, Trellis, trellis

Combine = Callable[[list[Real]], Real]
Values = list[list[Real]]
WrongTable = Callable[[], Values]
"""Worked out on demand, since measuring the accepted range poses the question again and needs no mistakes."""
FIGURES = 3


def figures(given: Observations) -> int | None:
    """Two steps give short, exact decimals."""
    return FIGURES if len(given.observed) > 2 else None


def room(given: Observations) -> int:
    """A line for each entry of the table, and some to spare."""
    return min(len(given.states) * (len(given.observed) + 1), 12)


def wrong_tables(model: Model, observed: Sequence[int], combine: Combine, confused: str) -> dict[str, WrongTable]:
    """`confused` is the diagnosis for using the other algorithm's way to combine the routes."""

    def table(model: Model = model, observed: Sequence[int] = observed, combine: Combine = combine) -> WrongTable:
        return cache(lambda: trellis(model, observed, combine).values)

    blind = replace(model, emission=[[row[observed[0]], 1] for row in model.emission])
    return {
        confused: table(combine=sum if combine is max else max),
        TRANSPOSED: table(replace(model, transition=transpose(model.transition))),
        NO_INITIAL: table(replace(model, initial=[1] * len(model.initial))),
        NO_EMISSION: table(blind, [0] + [1] * (len(observed) - 1)),
        "Used the first observation at every step.": table(observed=[observed[0]] * len(observed)),
    }


def wrong_probabilities(wrong: dict[str, WrongTable], combine: Combine) -> dict[str, Callable[[], Real]]:
    """What the last step of each wrong table gives."""

    def probability(table: WrongTable) -> Real:
        return combine(table()[-1])

    return {diagnosis: partial(probability, table) for diagnosis, table in wrong.items()}


def table_part(name: str, prompt: str, given: Observations, values: Values, wrong: dict[str, WrongTable]) -> Grid:
    """`name` is also the Greek letter of the rows."""
    return Grid(
        name,
        prompt,
        values,
        row_labels=[rf"$\{name}_{{{time}}}$" for time in range(1, len(values) + 1)],
        column_labels=given.states,
        figures=figures(given),
        within=(0, 1),
        mistakes=wrong,
        weight=len(values),
    )


def working(given: Observations, model: Model, observed: Sequence[int], found: Trellis, *, viterbi: bool) -> str:
    """One line for each entry of the table."""
    letter, lines = r"\delta" if viterbi else r"\alpha", []
    for time, (state, name) in product(range(len(observed)), enumerate(given.states)):
        emitted, source = factor(model.emission[state][observed[time]]), ""
        if time == 0:
            reached = factor(model.initial[state])
        else:
            before = zip(found.values[time - 1], model.transition)
            routes = [rf"{short(value)} \cdot {factor(row[state])}" for value, row in before]
            reached = rf"\max({', '.join(routes)})" if viterbi else f"({' + '.join(routes)})"
            if viterbi:
                source = f", from {' or '.join(given.states[each] for each in found.sources(time, state))}"
        result = short(found.values[time][state])
        lines.append(rf"- ${letter}_{{{time + 1}}}(\text{{{name}}}) = {reached} \cdot {emitted} = {result}${source}")
    return "\n".join(lines)


def picture(given: Observations, found: Trellis, path: Sequence[int]) -> list[Figure]:
    """The trellis with its back-pointers, where it fits on a page."""
    steps, size = len(found.values), len(given.states)
    if steps > 5 or max(map(len, (*given.states, *given.observed))) > 12:
        return []
    canvas = Canvas(30 + 84 * steps, 20 + 30 * size)

    def at(time: int, state: int, across: float = 0, down: float = 0) -> tuple[float, float]:
        return 86 + 84 * time + across, 32 + 30 * state + down

    for state, name in enumerate(given.states):
        canvas.text(at(0, state, -31), name, anchor="end")
    for time, state in product(range(steps), range(size)):
        best = path[time] == state
        if state == 0:
            canvas.text(at(time, 0, down=-22), f"t = {time + 1}: {given.observed[time]}")
        canvas.box(at(time, state, -25, -8), at(time, state, 25, 8), fill=GREY if best else "none")
        canvas.text(at(time, state), num(found.values[time][state], figures=figures(given)))
        for source in found.sources(time, state) if time else ():
            canvas.arrow(
                at(time, state, -25), at(time - 1, source, 25), gap=2, width=1.6 if best else 0.6, dashed=not best
            )
    alt = f"The Viterbi trellis. The best path is {', '.join(given.states[state] for state in path)}."
    return [canvas.figure(alt, "Arrows are back-pointers. The best path is shaded.")]
