"""The entropy of a node, and the information that a split gains."""

from math import log, log2, log10
from typing import Annotated

from question_bank._samples import draw_classes
from question_bank._wording import equals
from quizgen.authoring import (
    Cosmetic,
    Count,
    Draw,
    Field,
    Follows,
    Givens,
    Name,
    Number,
    Question,
    Step,
    Vector,
    num,
    table,
    template,
)
from quizgen.solvers.trees import entropy, gini, shares, split

ENTROPY = r"H = -\sum_c p_c \log_2 p_c"
FORMULAS = {"Entropy": ENTROPY, "Information gain": r"H(\text{node}) - \sum_b (n_b / n) H(\text{branch } b)"}
NATS = "Used the natural logarithm."


class Branches(Givens):
    """`branches[branch][class]` counts samples."""

    branches: list[Annotated[list[Count], Field(min_length=2, max_length=12)]] = Field(min_length=2, max_length=26)
    classes: Cosmetic[list[Name]] = []


def draw_branches(draw: Draw) -> Branches:
    count, classes = draw.by_difficulty(easy=(2, 2), medium=(3, 2), hard=(3, 3))
    branches = [[draw.integer(1, draw.by_difficulty(9, 6, 4)) for _ in range(classes)] for _ in range(count)]
    # Every version has one branch that lacks a class, where 0 log 0 comes up.
    draw.pick(*branches)[draw.integer(0, classes - 1)] = 0
    return Branches(branches=branches, classes=sorted(draw_classes(draw, classes)))


def written_out(counts: list[int]) -> str:
    return " ".join(rf"- ({count}/{sum(counts)}) \log_2 ({count}/{sum(counts)})" for count in counts if count)


@template(
    "trees/information-gain",
    title="Entropy and information gain",
    draw=draw_branches,
    formulas=FORMULAS,
    calculator=True,
)
def information_gain(given: Branches, step: Step) -> Question:
    branches = given.branches
    result, by_gini = split(branches, entropy, step), split(branches, gini)
    classes = given.classes or [f"Class {index + 1}" for index in range(len(branches[0]))]
    if len(classes) != len(branches[0]):
        raise ValueError(f"There are {len(classes)} class names, but each branch has {len(branches[0])} counts.")
    called, total = [f"Branch {index + 1}" for index in range(len(branches))], sum(result.totals)
    weighted = " + ".join(rf"({sum(branch)}/{total}) \cdot {num(h)}" for branch, h in zip(branches, result.branches))
    counts = {n for row in (*branches, result.totals) for n in (*row, sum(row))}
    return Question(
        "A node of a decision tree splits its training samples into branches. The table counts the samples of each class. "
        rf"Use the entropy ${ENTROPY}$ in bits, where $p_c$ is the share of class $c$ and $0 \log_2 0 = 0$.",
        table(["", *classes], [[name, *branch] for name, branch in zip(called, branches)]),
        parts=[
            Number(
                "entropy",
                "What is the entropy of the node before the split?",
                result.before,
                places=3,
                within=(0, None),
                mistakes={
                    NATS: result.before * log(2),
                    "Used the logarithm to base 10.": result.before * log10(2),
                    "Computed the Gini impurity.": by_gini.before,
                    "Did not weight each logarithm by its share.": -sum(log2(p) for p in shares(result.totals) if p),
                    "Took the classes to be equally frequent.": log2(len(classes)),
                },
            ),
            Vector(
                "branch_entropies",
                "Give the entropy of each branch.",
                result.branches,
                labels=called,
                places=3,
                within=(0, log2(len(classes))),
                weight=min(len(branches), 3),
                mistakes={
                    NATS: [h * log(2) for h in result.branches],
                    "Computed the Gini impurity.": by_gini.branches,
                    "Already weighted each branch by its size.": [
                        w * h for w, h in zip(result.weights, result.branches)
                    ],
                },
            ),
            Number(
                "gain",
                "What is the information gain of the split, in bits?",
                result.gain,
                places=3,
                within=(0, None),
                mistakes={
                    "Averaged the branches without weighting them by size.": result.before
                    - sum(result.branches) / len(branches),
                    NATS: result.gain * log(2),
                    "Gave the entropy that remains after the split.": result.after,
                    "Gave the entropy before the split.": result.before,
                },
                follows=Follows(
                    "entropy", "branch_entropies", by=lambda h, own: h - sum(w * x for w, x in zip(result.weights, own))
                ),
                weight=2,
            ),
        ],
        solution=[
            f"The node holds {total} samples: {', '.join(f'{n} of {name}' for n, name in zip(result.totals, classes))}. "
            f"So $H = {written_out(result.totals)} {equals(result.before, 3)}$.",
            "\n".join(
                f"- {name}: $H = {written_out(branch)} {equals(h, 3)}$"
                for name, branch, h in zip(called, branches, result.branches)
            ),
            f"Weighted by their shares of the samples, the branches leave ${weighted} {equals(result.after, 4)}$.",
            f"The gain is the drop in entropy: ${num(result.before)} - {num(result.after)} {equals(result.gain, 3)}$ bits.",
        ],
        lookups={rf"\log_2 {n}": log2(n) for n in sorted(counts) if n.bit_count() > 1},
        flaws={"The split gains almost nothing.": result.gain < 0.08},
        room=min(3 + len(branches) * len(classes), 10),
    )
