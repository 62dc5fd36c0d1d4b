"""The dense layer at the end of a CNN."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from quizgen.authoring import Draw, Exact, ExactMatrix, Follows, Givens, Vector, factor, num, products, vec
from quizgen.solvers.algebra import Rational
from quizgen.solvers.linear import dense
from quizgen.solvers.maps import relu

FORMULAS = {"Dense layer": "s = W x + b"}
BY_POSITION = "Flattened position by position, not channel by channel."
BY_COLUMN = "Flattened column by column, not row by row."


class Dense(Givens):
    weights: ExactMatrix
    bias: list[Exact] = []

    def scores(self, inputs: Sequence[Rational]) -> list[Rational]:
        return dense(inputs, self.weights, self.bias)

    def text(self) -> str:
        bias = f"Its biases are $b = {vec(self.bias)}$." if any(self.bias) else "It has no biases."
        return f"A dense layer with no activation turns the vector into scores. Each row of $W$ holds the weights of one unit. {bias}"

    def part(
        self, inputs: Sequence[Rational], wrong_inputs: Mapping[str, Sequence[Rational]], labels: Sequence[str]
    ) -> Vector:
        """Asks for the scores, after a part called `flattened`."""
        scores = self.scores(inputs)
        mistakes = {diagnosis: self.scores(values) for diagnosis, values in wrong_inputs.items()}
        mistakes["Left out the dense layer's biases."] = dense(inputs, self.weights)
        mistakes["Applied a ReLU to the scores."] = relu([scores])[0]
        follows = Follows("flattened", by=self.scores)
        return Vector(
            "scores",
            "Compute the dense layer's scores.",
            scores,
            labels=labels,
            mistakes=mistakes,
            follows=follows,
            weight=2,
        )

    def working(self, inputs: Sequence[Rational]) -> str:
        lines = []
        for unit, (row, score) in enumerate(zip(self.weights, self.scores(inputs))):
            pairs = [pair for pair in zip(row, inputs) if pair[0]] or [(Fraction(0), 0)]
            bias = f" + {factor(self.bias[unit])}" if any(self.bias) else ""
            lines.append(f"- $s_{{{unit + 1}}} = {products(*zip(*pairs))}{bias} = {num(score)}$")
        return (
            "Each score is a row of $W$ times the flattened vector, plus any bias. Zero weights are left out.\n\n"
            + "\n".join(lines)
        )


def draw_dense(draw: Draw, units: int, inputs: int) -> Dense:
    """Every unit has the same number of weights that are not 0."""
    used = min(4, inputs - 1)
    rows = [draw.shuffled([draw.nonzero(-2, 2) for _ in range(used)] + [0] * (inputs - used)) for _ in range(units)]
    return Dense(weights=[list(map(Fraction, row)) for row in rows], bias=[Fraction(draw.nonzero(-4, 4)) for _ in rows])


def order_text(channels: int) -> str:
    rest = "channel 2" if channels == 2 else "channel 2, and so on"
    return f"channel by channel (all of channel 1 row by row, then all of {rest})" if channels > 1 else "row by row"
