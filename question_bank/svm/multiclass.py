"""Several classes from binary SVMs: one-vs-rest and one-vs-one."""

from fractions import Fraction
from itertools import combinations

from quizgen.authoring import (
    Choice,
    Cosmetic,
    Draw,
    ExactVector,
    Field,
    Follows,
    Givens,
    Name,
    Number,
    Positive,
    Question,
    Vector,
    num,
    table,
    template,
)
from quizgen.solvers.svm import duels, pair_count
from quizgen.solvers.tallies import lowest, tally, winner

CLASSES = (("Crop", "Forest", "Sand", "Urban"), ("Bike", "Bus", "Car", "Van"), ("Duck", "Gull", "Heron", "Swan"))


class Scores(Givens):
    """`one_vs_one` is in the order (1, 2), (1, 3), ..., (2, 3), ... `larger` is the number of classes in another task."""

    classes: Cosmetic[list[Name]] = Field(min_length=3, max_length=10)
    one_vs_rest: ExactVector
    one_vs_one: ExactVector
    larger: Positive = Field(10, ge=3)


def draw_scores(draw: Draw) -> Scores:
    count = draw.by_difficulty(3, 4, 4)
    # One SVM claims the image, or two do, or none does.
    claims = draw.by_difficulty(1, 2, 0)
    tenths = draw.shuffled(draw.sample(range(1, 20), claims) + draw.sample(range(-25, 0), count - claims))
    pairs = [(a - b + draw.integer(-16, 16)) // 2 or 1 for a, b in combinations(tenths, 2)]
    return Scores(
        classes=sorted(draw.sample(draw.pick(*CLASSES), count)),
        one_vs_rest=[Fraction(each, 10) for each in tenths],
        one_vs_one=[Fraction(each, 10) for each in pairs],
        larger=draw.integer(5, draw.by_difficulty(12, 25, 50)),
    )


@template("svm/multiclass", title="One-vs-rest and one-vs-one", draw=draw_scores)
def multiclass(given: Scores) -> Question:
    classes, n = given.classes, given.larger
    if not len(set(classes)) == len(classes) == len(given.one_vs_rest):
        raise ValueError("The classes should all differ, and each needs one one-vs-rest score.")
    rest, winners = dict(zip(classes, given.one_vs_rest)), duels(classes, given.one_vs_one)
    votes, pairs = tally(winners, classes), [f"{a} vs {b}" for a, b in combinations(classes, 2)]
    by_rest, by_pairs = winner(rest, "The one-vs-rest score"), winner(votes)
    strongest = max(zip(map(abs, given.one_vs_one), winners))[1]
    return Question(
        "Two systems of binary SVMs score the same image. In each SVM, a positive score favours the class that is named first. "
        "The one-vs-rest system gives these scores:",
        table(["SVM", *(f"{name} vs rest" for name in classes)], [["Score", *given.one_vs_rest]]),
        "The one-vs-one system gives these:",
        table(["SVM", *pairs], [["Score", *given.one_vs_one]])
        if len(pairs) <= 6
        else table(["SVM", "Score"], zip(pairs, given.one_vs_one)),
        parts=[
            Choice(
                "rest_label",
                "One-vs-rest must name exactly one class. Which does it predict?",
                by_rest,
                options=classes,
                ordered=True,
                mistakes={
                    "Took the score of the largest size, ignoring its sign.": max(
                        classes, key=lambda name: abs(rest[name])
                    ),
                    "Took the lowest score.": lambda: lowest(rest, "The score"),
                    "Took the first class with a positive score.": next(
                        (name for name in classes if rest[name] > 0), None
                    ),
                },
            ),
            Vector(
                "votes",
                "In one-vs-one, each SVM casts one vote. How many does each class get?",
                list(votes.values()),
                labels=classes,
                within=(0, len(classes) - 1),
                mistakes={
                    "Gave each vote to the losing class.": [len(classes) - 1 - count for count in votes.values()],
                    "Gave no vote for a negative score.": list(
                        tally((w for w, s in zip(winners, given.one_vs_one) if s > 0), classes).values()
                    ),
                },
            ),
            Choice(
                "pair_label",
                "Which class does one-vs-one predict by majority vote?",
                by_pairs,
                options=classes,
                ordered=True,
                mistakes={
                    "Followed the single most confident SVM.": strongest,
                    "Gave each vote to the losing class.": lambda: lowest(votes, "The vote"),
                },
                follows=Follows("votes", by=lambda own: winner(dict(zip(classes, own)))),
            ),
            Number(
                "machines",
                f"How many SVMs would one-vs-one need for {n} classes?",
                pair_count(n),
                mistakes={
                    "Counted the SVMs of one-vs-rest.": n,
                    "Counted each pair twice.": n * (n - 1),
                    "Also paired each class with itself.": pair_count(n + 1),
                    "Paired only one class with the others.": n - 1,
                },
            ),
        ],
        solution=[
            f"One-vs-rest takes the highest score, whether or not it is positive: ${num(rest[by_rest])}$, for **{by_rest}**.",
            "In one-vs-one only the signs count. "
            + "; ".join(f"{pair} goes to {name}" for pair, name in zip(pairs, winners))
            + ".",
            table(["Class", *classes], [["Votes", *votes.values()]]),
            f"**{by_pairs}** has the most votes.",
            rf"There is one SVM for each pair of classes: ${n} \cdot {n - 1} / 2 = {pair_count(n)}$. One-vs-rest would need {n}.",
        ],
        final="pair_label",
        room=3,
    )
