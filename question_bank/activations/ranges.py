"""Matching activation functions to the values that they can take."""

from dataclasses import replace
from fractions import Fraction
from math import isinf

from question_bank._activations import Activated, definition, draw_alpha, name
from question_bank._wording import linear_text
from quizgen.authoring import Draw, Exact, Field, Givens, Matching, PositiveExact, Question, Real, num, template
from quizgen.solvers.activations import KINDS, Kind, Range

COMMON: tuple[Kind, ...] = (
    "binary-step", "bipolar-step", "linear", "sigmoid", "tanh", "relu", "leaky-relu", "softplus", "hard-sigmoid",
    "hard-tanh",
)  # fmt: skip
DIPPING: tuple[Kind, ...] = ("swish", "gelu", "mish")
BOUNDED: tuple[Kind, ...] = (
    "sigmoid", "tanh", "relu", "elu", "softplus", "softsign", "hard-sigmoid", "hard-tanh", "gaussian",
)  # fmt: skip


class Scaled(Activated):
    """gain · f(x) + shift."""

    gain: PositiveExact = Field(default=1, validate_default=True)
    shift: Exact = Field(default=0, validate_default=True)


class Functions(Givens):
    functions: list[Scaled] = Field(min_length=1, max_length=len(KINDS))


def draw_functions(draw: Draw) -> Functions:
    if draw.difficulty == "hard":
        return Functions(
            functions=[
                Scaled(
                    activation=kind,
                    alpha=draw_alpha(draw, kind),
                    gain=Fraction(draw.integer(2, 4)),
                    shift=Fraction(draw.nonzero(-2, 2)),
                )
                for kind in draw.sample(BOUNDED, 3)
            ]
        )
    # The three dips are too alike to tell apart without a computer, so one at most is asked.
    pool = (
        COMMON if draw.difficulty == "easy" else (*(kind for kind in KINDS if kind not in DIPPING), draw.pick(*DIPPING))
    )
    selu = Scaled(activation="selu", alpha=Fraction("1.67"), scale=Fraction("1.05"))  # so that λα is short
    kinds = sorted(draw.sample(pool, 4), key=KINDS.index)
    return Functions(
        functions=[selu if kind == "selu" else Scaled(activation=kind, alpha=draw_alpha(draw, kind)) for kind in kinds]
    )


def end(value: Real) -> str:
    return "-" * (value < 0) + r"\infty" if isinf(value) else num(value)


def estimated(span: Range) -> bool:
    return isinstance(span.low, float) and not isinf(span.low)


def written(span: Range) -> str:
    if span.two_values:
        return f"only ${end(span.low)}$ and ${end(span.high)}$"
    if estimated(span):
        return rf"from about ${num(span.low, 2)}$ to $\infty$"
    return f"${'(['[span.reached[0]]}{end(span.low)}, {end(span.high)}{')]'[span.reached[1]]}$"


def other_ends(span: Range) -> Range:
    if span.two_values:
        return replace(span, two_values=False)
    return replace(span, reached=(not (span.reached[0] or isinf(span.low)), not (span.reached[1] or isinf(span.high))))


def reason(span: Range) -> str:
    if span.two_values:
        return "jumps between two values, and takes none between them"
    low = (
        "has no lower bound"
        if isinf(span.low)
        else f"{'has the minimum' if span.reached[0] else 'falls towards but never reaches'} ${end(span.low)}$"
    )
    high = (
        "has no upper bound"
        if isinf(span.high)
        else f"{'has the maximum' if span.reached[1] else 'rises towards but never reaches'} ${end(span.high)}$"
    )
    return f"{f'dips to about ${num(span.low, 2)}$ at a negative input' if estimated(span) else low}, and {high}"


@template("activations/range", title="Ranges of activation functions", draw=draw_functions)
def ranges(given: Functions) -> Question:
    spans = [each.f.range.moved(each.gain, each.shift) for each in given.functions]
    key, stems, solution = list(map(written, spans)), [], []
    for each, span in zip(given.functions, spans):
        stem = f"{name(each.f)}: {definition(each.f)}"
        line = f"The {name(each.f)} function {reason(each.f.range)}. Its range: {written(each.f.range)}."
        if each.gain != 1 or each.shift:
            scaled = f"${linear_text([each.gain, each.shift], [' f(x)', '']).strip()}$"
            stem = f"{scaled}, where $f$ is the {stem}"
            line += f" Scaling and shifting its ends gives {written(span)} for {scaled}."
        stems.append(stem)
        solution.append(line)
    wrong = {
        "Mixed up the values that are reached with those that are not.": [written(other_ends(span)) for span in spans]
    }
    shifted_first = [written(each.f.range.moved(each.gain, each.gain * each.shift)) for each in given.functions]
    if shifted_first != key:
        wrong["Shifted before scaling."] = shifted_first
    options = list(dict.fromkeys([*key, *(option for row in wrong.values() for option in row), written(Range(0, 1))]))
    return Question(
        "The range of a function is the set of values that it takes over all real $x$.",
        parts=[
            Matching(
                "ranges",
                "Match each function to its range. An option may be used more than once. The interval $[a, b)$ includes $a$ but not $b$.",
                key,
                stems=stems,
                options=options,
                mistakes=wrong,
                weight=2,
            )
        ],
        solution=solution,
        answers={"ends": [[None if isinf(value) else value for value in (span.low, span.high)] for span in spans]},
    )
