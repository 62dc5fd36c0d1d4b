"""An activation function at a few inputs."""

from question_bank._activation_mistakes import value_slips
from question_bank._activations import PLACES, Activated, described, draw_alpha, lookups, places, working
from question_bank._rows import row_part
from quizgen.authoring import Draw, ExactVector, Field, Question, Step, num, template
from quizgen.solvers.activations import Kind, activation, normal_cdf

LEVELS: tuple[tuple[Kind, ...], ...] = (
    ("binary-step", "bipolar-step", "linear", "relu", "leaky-relu", "prelu", "hard-tanh"),
    ("sigmoid", "tanh", "softsign", "hard-sigmoid", "softplus", "gaussian"),
    ("elu", "selu", "swish", "gelu", "mish"),
)
GIVEN_AWAY = ("softplus", "gaussian", "mish")  # a printed value of exp or log would be the answer, or nearly


class Inputs(Activated):
    x: ExactVector = Field(max_length=100)


def draw_inputs(draw: Draw) -> Inputs:
    kinds = [kind for kind in draw.by_difficulty(*LEVELS) if draw.calculator or kind not in GIVEN_AWAY]
    # The identity alone is hardly a question, so it comes up least.
    kind = draw.fixed.pick(*kinds, *(kind for kind in kinds * 2 if kind != "linear"))
    most = 1.6 if kind in ("gaussian", "tanh") else 2.4
    x = [-draw.decimal(0.2, most), draw.decimal(0.2, most)]
    if activation(kind).piecewise_linear:
        x += [
            draw.decimal(3, 6, 0.5) * draw.pick(-1, 1),
            draw.decimal(0, 0) if kind.endswith("step") else draw.decimal(-0.9, 0.9),
        ]
    draw.require(len(set(map(abs, x))) == len(x), "Two inputs have the same size.")
    return Inputs(activation=kind, alpha=draw_alpha(draw, kind), x=draw.shuffled(x))


@template("activations/value", title="Values of an activation function", draw=draw_inputs, calculator=True)
def value(given: Inputs, step: Step) -> Question:
    f = given.f
    units = [f.at(x, step) for x in given.x]
    # Few calculators have Φ, so its values are always printed.
    printed = {abs(x): num(normal_cdf(abs(x)), 4) for x in given.x if f.kind == "gelu"}
    table = ", ".join(rf"$\Phi({num(x)}) \approx {share}$" for x, share in sorted(printed.items()))
    from_printed = {x: x * abs(float(printed[abs(x)]) - (x < 0)) for x in given.x if printed}
    return Question(
        f"A layer uses {described(f)}." + rf" You may use {table} and $\Phi(-x) = 1 - \Phi(x)$." * bool(printed),
        parts=[
            row_part(
                "values",
                f"Evaluate $f$ at $x = {', '.join(map(num, given.x))}$.",
                [unit.value for unit in units],
                labels=[f"$f({num(x)})$" for x in given.x],
                places=places(f),
                weight=2,
                mistakes={diagnosis: list(map(slip, given.x)) for diagnosis, slip in value_slips(f).items()},
            )
        ],
        solution=[f"${working(f, unit, places(f))}$" for unit in units],
        answers={"values": [unit.value for unit in units]},
        lookups=lambda: lookups(f, units),
        room=4 if f.piecewise_linear else 7,
        flaws={
            "The printed Φ leads to another last digit.": any(
                num(y, PLACES) != num(f(x), PLACES) for x, y in from_printed.items()
            )
        },
    )
