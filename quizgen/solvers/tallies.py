"""Counting votes, and naming a winner only where there is one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from quizgen.solvers.steps import Real


def winner(scores: Mapping[str, Real], contest: str = "The vote") -> str:
    """The name with the highest score."""
    best = max(scores.values())
    leaders = [name for name, score in scores.items() if score == best]
    if len(leaders) > 1:
        raise ValueError(f"{contest} is tied between {' and '.join(leaders)}.")
    return leaders[0]


def lowest(scores: Mapping[str, Real], contest: str) -> str:
    return winner({name: -score for name, score in scores.items()}, contest)


def tally(ballots: Iterable[str], classes: Iterable[str]) -> dict[str, int]:
    counts = Counter(ballots)
    return {name: counts[name] for name in classes}


def majority(ballots: Iterable[str]) -> str:
    return winner(Counter(ballots))


def highest(values: Sequence[Real], if_tied: str = "Two classes tie for the highest score.") -> int:
    """The position of the one highest value."""
    if values.count(max(values)) > 1:
        raise ValueError(if_tied)
    return values.index(max(values))
