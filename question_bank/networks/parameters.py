"""The number of parameters in a fully connected network."""

from itertools import pairwise

from question_bank._dense_layers import diagram
from question_bank._rows import from_row, row_part
from quizgen.authoring import Draw, Field, Givens, Number, Positive, Question, plural, table, template, terms
from quizgen.solvers.networks import parameter_counts

FORMULA = r"\text{inputs} \cdot \text{units} + \text{biases}"


class Sizes(Givens):
    """`sizes` starts with the number of inputs. `biased` says of each later layer whether it has biases."""

    sizes: list[Positive] = Field(min_length=2, max_length=50)
    biased: list[bool] | None = None


def draw_sizes(draw: Draw) -> Sizes:
    if draw.difficulty == "easy":
        return Sizes(sizes=[draw.integer(2, 8), draw.integer(2, 8), draw.integer(1, 8)])
    widths = draw.sample((8, 10, 12, 16, 20, 24, 30, 32, 40, 50, 64, 100, 128), draw.by_difficulty(2, 2, 3))
    sizes = [draw.pick(13, 20, 30, 36, 64, 100, 196, 256, 400, 784), *sorted(widths, reverse=True), draw.integer(2, 10)]
    return Sizes(
        sizes=sizes, biased=[*draw.shuffled([False, True, draw.coin()]), True] if draw.difficulty == "hard" else None
    )


@template(
    "networks/parameters",
    title="Parameters of a fully connected network",
    draw=draw_sizes,
    formulas={"Parameters of a dense layer": FORMULA},
)
def parameters(given: Sizes) -> Question:
    sizes, pairs = given.sizes, list(pairwise(given.sizes))
    biased = given.biased or [True] * len(pairs)
    counts = parameter_counts(sizes, biased)
    each = list(map(sum, counts))
    wrong = {
        "Left out the biases.": [weights for weights, _ in counts],
        "Counted one bias per layer, not per unit.": [weights + bool(biases) for weights, biases in counts],
        "Counted one bias per input, not per unit.": [
            (units + bias) * before for (before, units), bias in zip(pairs, biased)
        ],
        "Counted one bias per weight.": [weights * (1 + bool(biases)) for weights, biases in counts],
        "Gave biases to the layers that have none.": [(before + 1) * units for before, units in pairs],
    }
    names = [*(f"hidden {number}" for number in range(1, len(pairs))), "output"]
    hidden = f"{plural(len(pairs) - 1, 'hidden layer')} of {', '.join(map(str, sizes[1:-2]))}{' and ' * (len(pairs) > 2)}{plural(sizes[-2], 'unit')}"
    without = " and ".join(
        name.replace("hidden", "hidden layer").replace("output", "the output layer")
        for name, bias in zip(names, biased)
        if not bias
    )
    return Question(
        f"A fully connected feed-forward network has {plural(sizes[0], 'input')}, {hidden if len(pairs) > 1 else 'no hidden layer'}, and "
        f"{plural(sizes[-1], 'output unit')}. Each hidden and output unit has a bias{f', except in {without}' * bool(without)}.",
        *diagram(sizes, names=False),
        parts=[
            row_part(
                "layers",
                "How many parameters (weights and biases) does each layer have?",
                each,
                labels=names,
                mistakes=wrong,
            ),
            Number(
                "total",
                "How many parameters (weights and biases) does the whole network have?",
                sum(each),
                mistakes={
                    **{diagnosis: sum(row) for diagnosis, row in wrong.items()},
                    "Gave the inputs biases too.": sum(each) + sizes[0],
                    "Left out the output layer.": sum(each[:-1]),
                },
                follows=from_row("layers", sum),
            ),
        ],
        solution=[
            f"Each unit has one weight per input, so a layer has ${FORMULA}$ parameters.",
            table(
                ["Layer", "Weights", "Biases", "Parameters"],
                [
                    [name, rf"${before} \cdot {units} = {weights}$", biases, weights + biases]
                    for name, (before, units), (weights, biases) in zip(names, pairs, counts)
                ],
            ),
            f"In all, ${terms(each)} = {sum(each)}$.",
        ],
        answers={"layers": each},
    )
