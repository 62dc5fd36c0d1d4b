"""Markov chains and hidden Markov models. States and symbols are indices, and a transition's row is its "from" state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import lcm

from quizgen.solvers.algebra import matvec, solve_system, transpose
from quizgen.solvers.steps import Real, Step, unrounded

Rows = Sequence[Sequence[Real]]

MOST_STATES = 10
MOST_STEPS = 30
LARGEST_DENOMINATOR = 10**12


@dataclass(frozen=True, slots=True)
class Model:
    initial: Sequence[Real]
    transition: Rows
    emission: Rows


@dataclass(frozen=True, slots=True)
class Trellis:
    """`values[t][j]` is α or δ. From step 1 on, `arriving[t - 1][j][i]` is `values[t - 1][i]` times A[i][j]."""

    values: list[list[Real]]
    arriving: list[list[list[Real]]]

    def sources(self, time: int, state: int) -> list[int]:
        """The back-pointer, or several where they tie."""
        return largest(self.arriving[time - 1][state])


def largest(values: Sequence[Real]) -> list[int]:
    best = max(values)
    return [index for index, value in enumerate(values) if value == best]


def check_chain(initial: Sequence[Real], transition: Rows, states: int) -> None:
    if states > MOST_STATES:
        raise ValueError(f"There are {states} states, and the limit is {MOST_STATES}.")
    _check_rows("initial probabilities", [initial], 1, states)
    _check_rows("transition probabilities", transition, states, states)


def check_model(model: Model, states: int, symbols: int) -> None:
    check_chain(model.initial, model.transition, states)
    _check_rows("emission probabilities", model.emission, states, symbols)


def _check_rows(name: str, rows: Rows, height: int, width: int) -> None:
    if len(rows) != height or any(len(row) != width for row in rows):
        shape = f"{width} numbers" if height == 1 else f"{height} rows, one for each state, of {width} numbers"
        raise ValueError(f"The {name} should be {shape}.")
    # Exact products grow by this many digits at each step.
    if lcm(*{cell.as_integer_ratio()[1] for row in rows for cell in row}) > LARGEST_DENOMINATOR:
        raise ValueError(f"The {name} need a common denominator above the limit of {LARGEST_DENOMINATOR:,}.")
    for number, row in enumerate(rows, 1):
        if min(row) < 0:
            raise ValueError(f"One of the {name} is negative.")
        if sum(row) != 1:
            where = f" in row {number}" * (height > 1)
            raise ValueError(f'The {name}{where} sum to {float(sum(row)):.13g}, and not to 1. Write a third as "1/3".')


def _check_length(steps: int) -> None:
    if steps > MOST_STEPS:
        raise ValueError(f"There are {steps} steps, and the limit is {MOST_STEPS}.")


def trellis(
    model: Model, observed: Sequence[int], combine: Callable[[list[Real]], Real], step: Step = unrounded
) -> Trellis:
    """The forward algorithm when `combine` is sum, and Viterbi's when it is max."""
    _check_length(len(observed))
    values = [[step(start * row[observed[0]]) for start, row in zip(model.initial, model.emission)]]
    arriving = []
    columns = transpose(model.transition)
    for symbol in observed[1:]:
        routes = [[step(value * move) for value, move in zip(values[-1], column)] for column in columns]
        arriving.append(routes)
        values.append([step(step(combine(each)) * row[symbol]) for each, row in zip(routes, model.emission)])
    return Trellis(values, arriving)


def best_path(viterbi: Trellis) -> list[int]:
    """Follow the back-pointers from the largest final value."""
    if not any(viterbi.values[-1]):
        raise ValueError("The model gives these observations probability 0, so no path explains them.")
    choices = [largest(viterbi.values[-1])]
    for time in range(len(viterbi.values) - 1, 0, -1):
        choices.append(viterbi.sources(time, choices[-1][0]))
    if any(len(states) > 1 for states in choices):
        raise ValueError("Several paths tie for the highest probability.")
    return [states[0] for states in reversed(choices)]


def greedy_path(model: Model, observed: Sequence[int]) -> list[int]:
    """Commit to the best next state at each step, which need not give the best path."""
    path: list[int] = []
    for symbol in observed:
        moves = model.transition[path[-1]] if path else model.initial
        path.append(largest([move * row[symbol] for move, row in zip(moves, model.emission)])[0])
    return path


def path_factors(model: Model, path: Sequence[int], observed: Sequence[int]) -> tuple[list[Real], list[Real]]:
    """The factors of P(S), and those of P(X | S)."""
    _check_length(len(observed))
    if len(path) != len(observed):
        raise ValueError(f"The path should have one state for each observation: {len(observed)}, not {len(path)}.")
    moves = [model.initial[path[0]], *(model.transition[start][end] for start, end in pairwise(path))]
    return moves, [model.emission[state][symbol] for state, symbol in zip(path, observed)]


def propagate(initial: Sequence[Real], transition: Rows, moves: int) -> list[list[Real]]:
    """The distribution of the state at the start and after each move."""
    _check_length(moves)
    history = [list(initial)]
    for _ in range(moves):
        history.append(matvec(transpose(transition), history[-1]))
    return history


def stationary(transition: Sequence[Sequence[Fraction]]) -> list[Fraction]:
    """The one distribution that a move leaves unchanged."""
    size = len(transition)
    balance = [[row[end] - (start == end) for start, row in enumerate(transition)] for end in range(size)]
    try:
        return solve_system([*balance, [1] * size], [0] * size + [1])
    except ValueError:
        raise ValueError(
            "The chain has separate closed groups of states, so no single stationary distribution."
        ) from None


def transition_counts(sequences: Sequence[Sequence[int]], states: int) -> list[list[int]]:
    counts = [[0] * states for _ in range(states)]
    for sequence in sequences:
        for start, end in pairwise(sequence):
            counts[start][end] += 1
    return counts


def row_shares(counts: Sequence[Sequence[int]], added: int = 0) -> list[list[Fraction]]:
    """The estimated transition matrix, after `added` is added to every count."""
    counts = [[count + added for count in row] for row in counts]
    for number, row in enumerate(counts, 1):
        if not any(row):
            raise ValueError(f"No transition starts from state {number}, so its row cannot be estimated.")
    return [[Fraction(count, sum(row)) for count in row] for row in counts]
