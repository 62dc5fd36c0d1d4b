"""Choosing a threshold by the Gini impurity."""

from fractions import Fraction

from question_bank._samples import classes_of, draw_classes, draw_regions
from question_bank._wording import equals, listed
from quizgen.authoring import (
    Choice,
    Cosmetic,
    Draw,
    Exact,
    Field,
    Follows,
    Givens,
    Name,
    Number,
    Question,
    Real,
    Step,
    Vector,
    num,
    table,
    template,
    vec,
)
from quizgen.solvers.tallies import lowest, winner
from quizgen.solvers.trees import divide, entropy, gini, shares, split

GINI = r"G = 1 - \sum_c p_c^2"


class Candidates(Givens):
    values: list[Exact] = Field(min_length=2, max_length=100)
    labels: Cosmetic[list[Name]]
    thresholds: list[Exact] = Field(min_length=2, max_length=26)


def draw_candidates(draw: Draw) -> Candidates:
    count, classes, tests = draw.by_difficulty(easy=(7, 2, 2), medium=(8, 2, 3), hard=(8, 3, 3))
    values = sorted(draw.sample(range(1, 30), count))
    mixed = draw_classes(draw, classes)
    labels = draw_regions(draw, [(x,) for x in values], mixed, noise=9)
    labels[draw.integer(0, count - 1)] = draw.pick(*mixed)
    cuts = sorted(draw.sample(range(2, count - 1), tests))
    return Candidates(
        values=list(map(Fraction, values)),
        labels=labels,
        thresholds=[Fraction(values[i - 1] + values[i], 2) for i in cuts],
    )


@template(
    "trees/gini-split", title="Choose a split by Gini impurity", draw=draw_candidates, formulas={"Gini impurity": GINI}
)
def gini_split(given: Candidates, step: Step) -> Question:
    values, labels, classes = given.values, given.labels, classes_of(given.labels)
    tests = [rf"$x \le {num(threshold)}$" for threshold in given.thresholds]
    if len(set(tests)) < len(tests):
        raise ValueError("A threshold is listed twice.")
    sides = [divide(values, labels, threshold) for threshold in given.thresholds]
    splits = [split(each, gini, step) for each in sides]
    before, totals, after = splits[0].before, splits[0].totals, [each.after for each in splits]
    unweighted = [sum(each.branches) / 2 for each in splits]

    def best(impurities: list[Real]) -> str:
        return lowest(dict(zip(tests, impurities)), "The lowest impurity")

    rows = [
        [
            test,
            *(f"${vec(counts)}$: $G = {num(g)}$" for counts, g in zip(pair, each.branches)),
            "$"
            + " + ".join(rf"({sum(counts)}/{len(values)}) ({num(g)})" for counts, g in zip(pair, each.branches))
            + f" {equals(each.after, 3)}$",
        ]
        for test, pair, each in zip(tests, sides, splits)
    ]
    return Question(
        f"A node of a decision tree holds these samples, and chooses among the tests {listed(tests)}. "
        f"It uses the Gini impurity ${GINI}$, where $p_c$ is the share of class $c$.",
        table(["$x$", *(f"${num(x)}$" for x in values)], [["Class", *labels]])
        if len(values) <= 10
        else table(["$x$", "Class"], zip(values, labels)),
        parts=[
            Number(
                "gini",
                "What is the impurity of the node before it is split?",
                before,
                places=3,
                within=(0, 1),
                mistakes={
                    "Did not subtract the sum of squares from 1.": 1 - before,
                    "Computed the entropy.": lambda: entropy(totals),
                    "Squared the share of the largest class only.": lambda: 1 - max(shares(totals)) ** 2,
                    "Gave the share of the samples outside the largest class.": lambda: 1 - max(shares(totals)),
                },
            ),
            Vector(
                "impurities",
                "For each test, give the mean impurity of its two branches, weighted by their sizes.",
                after,
                labels=tests,
                places=3,
                within=(0, 1),
                mistakes={
                    "Averaged the branches without weighting them by size.": unweighted,
                    "Added the impurities of the branches.": [2 * each for each in unweighted],
                    "Gave the drop in impurity.": [each.gain for each in splits],
                },
                weight=3,
            ),
            Choice(
                "best",
                "Which test does the node choose?",
                best(after),
                options=tests,
                ordered=True,
                mistakes={
                    "Chose the highest impurity.": lambda: winner(dict(zip(tests, after))),
                    "Averaged the branches without weighting them by size.": lambda: best(unweighted),
                },
                follows=Follows("impurities", by=best),
            ),
        ],
        solution=[
            f"The counts of ({', '.join(classes)}) are ${vec(totals)}$, so "
            f"$G = 1 - {' - '.join(f'({n}/{len(values)})^2' for n in totals)} {equals(before, 3)}$. Count each branch in the same way.",
            table(["Test", "Yes", "No", "Weighted mean"], rows),
            f"The node chooses {best(after)}, which leaves the lowest impurity.",
        ],
        answers={"threshold": given.thresholds[tests.index(best(after))]},
    )
