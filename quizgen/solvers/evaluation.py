"""Measures of how well a classifier does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizgen.solvers.steps import Real
from quizgen.solvers.tallies import highest


def _share(part: int, whole: int, if_empty: str) -> Fraction:
    if not whole:
        raise ValueError(if_empty)
    return Fraction(part, whole)


@dataclass(frozen=True, slots=True)
class Outcomes:
    """The true and false positives and negatives for one class."""

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def accuracy(self) -> Fraction:
        return _share(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn, "There are no samples.")

    @property
    def precision(self) -> Fraction:
        return _share(self.tp, self.tp + self.fp, "The class is never predicted, so its precision is undefined.")

    @property
    def recall(self) -> Fraction:
        return _share(self.tp, self.tp + self.fn, "A class has no samples, so its recall is undefined.")

    @property
    def false_positive_rate(self) -> Fraction:
        return _share(self.fp, self.fp + self.tn, "There are no negatives, so the false-positive rate is undefined.")


def f1(precision: Real, recall: Real) -> Real:
    """Their harmonic mean, which is 0 by convention when both are."""
    return 2 * precision * recall / (precision + recall) if precision + recall else 0


def matches(labels: Sequence[int], predictions: Sequence[int]) -> int:
    if len(labels) != len(predictions):
        raise ValueError(f"There are {len(labels)} labels, but {len(predictions)} predictions.")
    return sum(label == prediction for label, prediction in zip(labels, predictions))


def commonest(labels: Sequence[int]) -> int:
    (label, count), *others = Counter(labels).most_common(2)
    if others and others[0][1] == count:
        raise ValueError("Two labels tie for the most frequent.")
    return label


def one_against_rest(confusion: Sequence[Sequence[int]]) -> list[Outcomes]:
    """Each class's outcomes, from a matrix whose rows are the true classes."""
    if any(len(row) != len(confusion) for row in confusion):
        raise ValueError("A confusion matrix must be square.")
    total, outcomes = sum(map(sum, confusion)), []
    for index, (row, column) in enumerate(zip(confusion, zip(*confusion))):
        tp = row[index]
        outcomes.append(Outcomes(tp, sum(column) - tp, sum(row) - tp, total - sum(row) - sum(column) + tp))
    return outcomes


def at_threshold(scores: Sequence[Real], positive: Sequence[bool], threshold: Real) -> Outcomes:
    """A score at or above the threshold predicts the positive class."""
    if len(scores) != len(positive):
        raise ValueError(f"There are {len(scores)} scores, but {len(positive)} labels.")
    seen = Counter((score >= threshold, truth) for score, truth in zip(scores, positive))
    return Outcomes(seen[True, True], seen[True, False], seen[False, True], seen[False, False])


def pairs_won(scores: Sequence[Real], positive: Sequence[bool]) -> list[Fraction]:
    """For each positive, the negatives that it outscores. A tie counts a half."""
    negatives = [score for score, truth in zip(scores, positive) if not truth]
    positives = [score for score, truth in zip(scores, positive) if truth]
    return [Fraction(sum((score > other) + (score >= other) for other in negatives), 2) for score in positives]


def from_rates(
    total: int, positives: int, recall: Fraction, precision: Fraction | None, false_positive_rate: Fraction | None
) -> Outcomes:
    """The counts behind a recall and one other rate."""
    if positives >= total:
        raise ValueError("The positives must be fewer than all the samples.")
    tp = recall * positives
    if precision is None and false_positive_rate is not None:
        fp = false_positive_rate * (total - positives)
    elif precision is not None and false_positive_rate is None:
        if not precision or not tp:
            raise ValueError("A precision or recall of 0 does not determine the false positives.")
        fp = tp / precision - tp
    else:
        raise ValueError("Give either the precision or the false-positive rate.")
    if tp.denominator > 1 or fp.denominator > 1:
        raise ValueError('These rates do not give whole numbers of samples. Write a rate exactly, such as "2/3".')
    if fp > total - positives:
        raise ValueError("This precision needs more false positives than there are negatives.")
    return Outcomes(int(tp), int(fp), positives - int(tp), total - positives - int(fp))


@dataclass(frozen=True, slots=True)
class Validation:
    fold_size: int
    train_size: int
    means: list[Fraction]


def cross_validate(samples: int, correct: Sequence[Sequence[int]]) -> Validation:
    """`correct[setting][fold]` counts the right predictions on one of the equal folds."""
    folds = len(correct[0])
    if folds < 2 or any(len(row) != folds for row in correct):
        raise ValueError("Every setting needs a count for each of the same folds, and there must be at least 2.")
    if samples <= 0:
        raise ValueError("No samples are left for cross-validation.")
    if samples % folds:
        raise ValueError(f"{samples} samples cannot be split into {folds} equal folds.")
    size = samples // folds
    if max(map(max, correct)) > size:
        raise ValueError(f"A fold has only {size} samples, so no count can be higher.")
    return Validation(size, samples - size, [Fraction(sum(row), samples) for row in correct])


def best_setting(means: Sequence[Real]) -> int:
    return highest(means, "Two settings tie for the highest accuracy.")
