"""One sample through every tree of a forest, and their vote."""

from fractions import Fraction

from question_bank._rows import Features, row_text
from question_bank._samples import classes_of, draw_classes, names
from question_bank.trees._diagrams import Tree, diagram
from quizgen.authoring import (
    Choice,
    Cosmetic,
    Draw,
    Field,
    Follows,
    Givens,
    Matching,
    Question,
    num,
    side_by_side,
    table,
    template,
)
from quizgen.solvers.tallies import majority, tally, winner
from quizgen.solvers.trees import leaves, walk


class Forest(Givens):
    trees: Cosmetic[list[Tree]] = Field(min_length=2, max_length=25)
    sample: Features


def draw_forest(draw: Draw) -> Forest:
    count, depth, kinds = draw.by_difficulty(easy=(5, 1, 2), medium=(3, 2, 2), hard=(5, 2, 3))
    classes = draw_classes(draw, kinds)

    def grow(features: list[int], levels: int) -> Tree:
        """No path tests a feature twice, so every leaf can be reached."""
        feature, *unused = draw.shuffled(features)
        yes, no = draw.sample(classes, 2) if levels == 1 else (grow(unused, levels - 1), grow(unused, levels - 1))
        return Tree(feature=feature, threshold=Fraction(draw.integer(2, 8)), yes=yes, no=no)

    trees = [grow([1, 2, 3], depth) for _ in range(count)]
    return Forest(trees=trees, sample=draw.vector(3, 1, 9))


@template("trees/forest-vote", title="The vote of a random forest", draw=draw_forest)
def forest_vote(given: Forest) -> Question:
    trees, sample = given.trees, given.sample
    everything = [leaf for tree in trees for leaf in leaves(tree)]
    classes, walks = classes_of(everything), [walk(tree, sample) for tree in trees]
    ballots, mirrored = [leaf for _, leaf in walks], [walk(tree, sample, mirrored=True)[1] for tree in trees]
    votes = tally(ballots, classes)
    label, called = winner(votes), names(len(trees), "Tree ")
    paths = [
        ", then ".join(
            f"$x_{{{node.feature}}} = {num(sample[node.feature - 1])} {sign} {num(node.threshold)}$"
            for node, passed in path
            for sign in [r"\le" if passed else ">"]
        )
        for path, _ in walks
    ]
    features = ", ".join(f"x_{{{j + 1}}}" for j in range(len(sample)))
    return Question(
        f"A random forest has these {len(trees)} trees, each with one vote. A new sample has $({features}) = {row_text(sample)}$.",
        side_by_side(*map(diagram, trees, called)),
        parts=[
            Matching(
                "predictions",
                "Which class does each tree predict? A class may be used more than once.",
                ballots,
                stems=called,
                options=classes,
                ordered=True,
                mistakes={
                    "Took the wrong branch at each test.": mirrored,
                    "Read the features in reverse order.": lambda: [walk(tree, sample[::-1])[1] for tree in trees],
                },
                weight=2,
            ),
            Choice(
                "label",
                "Which class does the forest predict?",
                label,
                options=classes,
                ordered=True,
                mistakes={
                    "Followed the first tree alone.": ballots[0],
                    "Took the wrong branch at each test.": lambda: majority(mirrored),
                    "Counted every leaf, and not only those that the sample reaches.": lambda: majority(everything),
                },
                follows=Follows("predictions", by=majority),
            ),
        ],
        solution=[
            "In each tree, start at the top and follow the tests to a leaf.",
            table(["Tree", "Path", "Vote"], zip(range(1, len(trees) + 1), paths, ballots)),
            f"**{label}** has the most votes: {votes[label]} of {len(trees)}.",
        ],
        answers={"votes": votes},
        flaws={"The trees all agree.": len(set(ballots)) == 1},
        room=1,
    )
