"""Decision trees: impurity, the worth of a split, and a forest's prediction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log2
from typing import Protocol

from quizgen.solvers.steps import Real, Step, unrounded
from quizgen.solvers.tallies import tally

Impurity = Callable[[Sequence[int], Step], Real]


def shares(counts: Sequence[int]) -> list[Fraction]:
    total = sum(counts)
    if not total:
        raise ValueError("A branch or leaf holds no samples, so it has no class shares.")
    return [Fraction(count, total) for count in counts]


def entropy(counts: Sequence[int], step: Step = unrounded) -> Real:
    """In bits."""
    return step(sum(step(p * step(log2(1 / p))) for p in shares(counts) if p))


def gini(counts: Sequence[int], step: Step = unrounded) -> Real:
    return step(1 - sum(step(p * p) for p in shares(counts)))


@dataclass(frozen=True, slots=True)
class Split:
    """The impurity `before` a split, that of its `branches`, and their weighted mean `after` it."""

    totals: list[int]
    weights: list[Fraction]
    before: Real
    branches: list[Real]
    after: Real

    @property
    def gain(self) -> Real:
        return max(self.before - self.after, 0)  # rounding alone can make it negative


def split(branches: Sequence[Sequence[int]], impurity: Impurity, step: Step = unrounded) -> Split:
    """`branches[branch][class]` counts samples."""
    if len({len(branch) for branch in branches}) > 1:
        raise ValueError("Every branch needs one count for each class.")
    totals = [sum(column) for column in zip(*branches)]
    weights = shares([sum(branch) for branch in branches])
    each = [impurity(branch, step) for branch in branches]
    after = sum(step(weight * value) for weight, value in zip(weights, each))
    return Split(totals, weights, impurity(totals, step), each, after)


def divide(values: Sequence[Fraction], labels: Sequence[str], threshold: Fraction) -> list[list[int]]:
    """The counts of the classes, in sorted order, up to the threshold and above it."""
    if len(values) != len(labels):
        raise ValueError(f"There are {len(values)} values but {len(labels)} labels.")
    sides = [[label for x, label in zip(values, labels) if (x <= threshold) == low] for low in (True, False)]
    if not all(sides):
        raise ValueError(f"The threshold {float(threshold):g} leaves all the samples on one side.")
    return [list(tally(side, sorted(set(labels))).values()) for side in sides]


class Node(Protocol):
    """The test "feature ≤ threshold", with features counted from 1. A leaf is the name of a class."""

    @property
    def feature(self) -> int: ...
    @property
    def threshold(self) -> Fraction: ...
    @property
    def yes(self) -> "Node | str": ...
    @property
    def no(self) -> "Node | str": ...


def leaves(tree: Node | str) -> list[str]:
    return [tree] if isinstance(tree, str) else leaves(tree.yes) + leaves(tree.no)


def walk(
    tree: Node | str, sample: Sequence[Fraction], *, mirrored: bool = False
) -> tuple[list[tuple[Node, bool]], str]:
    """Each test on the way with its outcome, and the leaf. A `mirrored` walk takes the wrong branch every time."""
    path = []
    while not isinstance(tree, str):
        if tree.feature > len(sample):
            raise ValueError(f"A tree tests feature {tree.feature}, but the sample has only {len(sample)}.")
        passed = sample[tree.feature - 1] <= tree.threshold
        path.append((tree, passed))
        tree = tree.yes if passed != mirrored else tree.no
    return path, tree


def soft_vote(reached: Sequence[Sequence[int]]) -> tuple[list[list[Fraction]], list[Fraction]]:
    """The class shares in the leaf that each tree reaches, and their mean over the trees."""
    each = [shares(leaf) for leaf in reached]
    return each, [sum(column) / Fraction(len(each)) for column in zip(*each)]
