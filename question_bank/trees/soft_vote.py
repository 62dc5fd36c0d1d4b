"""A forest that averages its trees' probabilities, against one that counts their votes."""

from fractions import Fraction

from question_bank._samples import draw_classes
from question_bank._wording import equals
from quizgen.authoring import (
    Choice,
    Cosmetic,
    Count,
    Draw,
    Field,
    Follows,
    Givens,
    Name,
    Question,
    Vector,
    table,
    template,
    terms,
)
from quizgen.solvers import trees
from quizgen.solvers.tallies import lowest, majority, tally, winner


class Leaves(Givens):
    """`leaves[tree][class]` counts the training samples in the leaf that the new sample reaches."""

    leaves: list[list[Count]] = Field(min_length=2, max_length=50)
    classes: Cosmetic[list[Name]] = Field(min_length=2, max_length=12)


def draw_leaves(draw: Draw) -> Leaves:
    count, classes = draw.by_difficulty(easy=(3, 2), medium=(5, 2), hard=(5, 3))
    leaves: list[list[int]] = []
    while len(leaves) < count:
        size = 10 if draw.difficulty == "easy" else draw.pick(5, 10, 20)
        leaf = [int(share * size) for share in draw.distribution(classes, Fraction(1, size))]
        if leaf.count(max(leaf)) == 1:
            leaves.append(leaf)
    ballots = [leaf.index(max(leaf)) for leaf in leaves]
    mean = trees.soft_vote(leaves)[1]
    # Left to chance, the two methods would nearly always agree.
    draw.require(max(ballots, key=ballots.count) != mean.index(max(mean)) or draw.coin(0.3), "The methods agree.")
    return Leaves(leaves=leaves, classes=sorted(draw_classes(draw, classes)))


@template("trees/soft-vote", title="Hard and soft voting in a forest", draw=draw_leaves)
def soft_vote(given: Leaves) -> Question:
    leaves, classes, count = given.leaves, given.classes, len(given.leaves)
    if len(set(classes)) < len(classes) or any(len(leaf) != len(classes) for leaf in leaves):
        raise ValueError("The classes should all differ, and each leaf needs one count for each.")
    each, mean = trees.soft_vote(leaves)
    ballots = [winner(dict(zip(classes, leaf)), f"The leaf of tree {index + 1}") for index, leaf in enumerate(leaves)]
    hard = majority(ballots)
    votes = tally(ballots, classes)
    soft = winner(dict(zip(classes, mean)), "The mean probability")
    pooled = trees.shares([sum(column) for column in zip(*leaves)])
    called = [f"Tree {index + 1}" for index in range(count)]
    return Question(
        "A new sample reaches one leaf in each tree of a random forest. The table counts the training samples in those leaves. "
        "In hard voting, each tree votes for the largest class in its leaf. In soft voting, each tree gives the class shares in its leaf "
        "as probabilities, and the forest averages them over the trees.",
        table(["", *called], [[name, *column] for name, column in zip(classes, zip(*leaves))]),
        parts=[
            Choice(
                "hard_label",
                "Which class does hard voting predict?",
                hard,
                options=classes,
                ordered=True,
                mistakes={
                    "Averaged the probabilities.": soft,
                    "Took the class with the fewest votes.": lambda: lowest(votes, "The vote"),
                },
            ),
            Vector(
                "probabilities",
                "Give the probability of each class under soft voting.",
                mean,
                labels=classes,
                places=2,
                proportion=True,
                mistakes={
                    "Pooled the counts, which gives large leaves more weight.": pooled,
                    "Gave the shares of the hard votes.": trees.shares(list(votes.values())),
                    "Used the first tree alone.": each[0],
                },
                weight=2,
            ),
            Choice(
                "soft_label",
                "Which class does soft voting predict?",
                soft,
                options=classes,
                ordered=True,
                mistakes={
                    "Counted hard votes.": hard,
                    "Pooled the counts, which gives large leaves more weight.": lambda: winner(
                        dict(zip(classes, pooled))
                    ),
                    "Took the lowest probability.": classes[mean.index(min(mean))],
                },
                follows=Follows("probabilities", by=lambda own: winner(dict(zip(classes, own)))),
            ),
        ],
        solution=[
            f"The trees vote {', '.join(ballots)}, so hard voting predicts **{hard}**.",
            "For soft voting, divide each count by the size of its leaf, and average over the trees:",
            "\n".join(
                f"- {name}: $({terms(column)}) / {count} {equals(p, 2)}$"
                for name, column, p in zip(classes, zip(*each), mean)
            ),
            f"Soft voting predicts **{soft}**."
            + " The two differ because a confident tree counts for more in the average." * (soft != hard),
        ],
        final="probabilities",
    )
