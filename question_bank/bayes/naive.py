"""Naive Bayes from a table of counts, with or without smoothing."""

from fractions import Fraction
from functools import partial

from question_bank.bayes._classes import (
    COVERS,
    FIGURES,
    NO_PRIOR,
    Classes,
    check_classes,
    equals_in_figures,
    label_part,
)
from quizgen.authoring import (
    Cosmetic,
    Count,
    Draw,
    Field,
    Follows,
    Givens,
    Name,
    Positive,
    Question,
    Real,
    Step,
    Vector,
    num,
    table,
    template,
)
from quizgen.solvers.bayes import count_likelihoods, joints, posteriors

FORMULAS = {
    "Naive Bayes": r"P(c \mid x) \propto P(c) \prod_j P(x_j \mid c)",
    "Additive smoothing, for a feature with V values": r"P(x_j \mid c) = (n_{jc} + \alpha) / (n_c + \alpha V)",
}
FEATURES = ("Tone is dark", "Texture is rough", "Shape is round", "Size is small", "Edge is sharp")


class Counts(Givens):
    """`smoothing` is added to the count of each of a feature's `values`."""

    classes: Cosmetic[Classes]
    class_counts: list[Positive]
    matching_counts: Cosmetic[dict[Name, list[Count]]] = Field(min_length=1, max_length=20)
    smoothing: Count = 0
    values: int = Field(default=2, ge=2)


def draw_counts(draw: Draw) -> Counts:
    classes, features = draw.by_difficulty((2, 2), draw.fixed.pick((3, 2), (2, 3)), (2, 3))
    totals = draw.sample((4, 5, 6, 8, 10, 12), classes)
    counts = [[draw.integer(1, total - 1) for total in totals] for _ in range(features)]
    smoothed = draw.difficulty == "hard"
    if smoothed:
        draw.pick(*counts)[draw.integer(0, classes - 1)] = 0
    return Counts(
        classes=draw.sample(COVERS, classes),
        class_counts=totals,
        matching_counts=dict(zip(draw.sample(FEATURES, features), counts)),
        smoothing=int(smoothed),
        values=draw.pick(2, 3) if smoothed else 2,
    )


@template("bayes/naive", title="Naive Bayes from counts", draw=draw_counts, formulas=FORMULAS)
def naive(given: Counts, step: Step) -> Question:
    classes, totals, added = given.classes, given.class_counts, given.smoothing
    check_classes(classes, class_counts=totals)
    counts, everything = list(given.matching_counts.values()), sum(totals)
    priors = [Fraction(total, everything) for total in totals]
    likelihoods = count_likelihoods(totals, counts, added, given.values)
    joint = joints(priors, likelihoods, step)
    if not any(joint):
        raise ValueError("Every class has a count of 0, so there is no posterior. Set 'smoothing' to 1.")
    posterior = posteriors(joint, step)
    wrong: dict[str, list[Real]] = {
        NO_PRIOR: joints([1] * len(classes), likelihoods),
        "Divided the counts by the number of all patches.": joints(
            priors, count_likelihoods([everything] * len(classes), counts, added, given.values)
        ),
        "Added the features' probabilities, and did not multiply them.": joints(
            priors, [[sum(own)] for own in likelihoods]
        ),
        "Left out the smoothing.": joints(priors, count_likelihoods(totals, counts)),
        "Smoothed the numerators, but not the denominators.": joints(
            priors, count_likelihoods(totals, counts, added, 0)
        ),
    }
    method = (
        f"Each feature has {given.values} possible values. Smooth the features' probabilities by adding {added} to "
        "the count of every value. Estimate the priors from the counts, without smoothing."
        if added
        else "Estimate the priors and the features' probabilities from the counts, without smoothing."
    )
    rows: list[list[Real | str]] = [[name, *row] for name, row in given.matching_counts.items()]
    lines = []
    for index, (name, total) in enumerate(zip(classes, totals)):
        shares = [
            f"({total}/{everything})",
            *(f"({row[index] + added}/{total + added * given.values})" for row in counts),
        ]
        lines.append(f"- {name}: $" + r" \cdot ".join(shares) + f" {equals_in_figures(joint[index])}$")
    label = label_part("Which class does naive Bayes predict for $x$?", classes, joint, wrong, ("joint", list))
    best = joint.index(max(joint))
    return Question(
        "The first row counts the training patches of each class. Each further row names a value of a separate feature, "
        "and counts the patches that have it. "
        f"A new patch $x$ has all of these values. Classify it with naive Bayes. {method}",
        table(["Patches", *classes], [["**Total**", *(f"**{total}**" for total in totals)], *rows]),
        parts=[
            Vector(
                "joint",
                r"Give $P(c) \, P(x \mid c)$ for each class $c$.",
                joint,
                labels=classes,
                figures=FIGURES,
                proportion=True,
                mistakes=wrong,
                weight=2,
            ),
            Vector(
                "posterior",
                r"Give the posterior $P(c \mid x)$ of each class.",
                posterior,
                labels=classes,
                figures=FIGURES,
                proportion=True,
                mistakes={
                    "Did not divide by the sum over the classes.": joint,
                    **{diagnosis: partial(posteriors, values) for diagnosis, values in wrong.items()},
                },
                follows=Follows("joint", by=posteriors),
            ),
            label,
        ],
        solution=[
            "The features are taken to be independent within a class, so multiply the prior by one probability for each."
            + f" Smoothing adds {added} to each numerator and {added * given.values} to each denominator."
            * bool(added),
            "\n".join(lines),
            f"Divide by their sum, $P(x) {equals_in_figures(sum(joint))}$, to get the posteriors: "
            + ", ".join(f"{name} {num(value, figures=FIGURES)}" for name, value in zip(classes, posterior))
            + f". The most probable class is {label.value}.",
        ],
        flaws={
            "The decision is too close.": sorted(posterior)[-1] - sorted(posterior)[-2] < 0.05,
            "A class is all but impossible.": min(joint) < 0.002,
            "The winner leads on every feature.": all(row[best] == max(row) for row in zip(*likelihoods)),
            "The winner has the largest count in every row.": all(
                sorted(row)[-2] < row[best] for row in (totals, *counts)
            ),
        },
        room=6,
    )
