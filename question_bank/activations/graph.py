"""Recognising activation functions by their graphs."""

from typing import Literal

from question_bank._activations import definition, name
from quizgen.authoring import Draw, Field, Figure, Givens, Matching, Plot, Question, num, side_by_side, template
from quizgen.solvers.activations import FIFTH, Activation, Kind, activation

FAMILIES: dict[tuple[Kind, ...], str] = {
    ("binary-step",): "jumps from 0 to 1",
    ("bipolar-step",): "jumps from −1 to 1",
    ("linear",): "is one straight line through the origin",
    ("sigmoid", "hard-sigmoid"): "climbs from 0 to 1, and is 0.5 at the middle",
    ("tanh", "softsign"): "curves from −1 through the origin towards 1",
    ("relu",): "is exactly 0 on the left, and has slope 1 after a corner at the origin",
    ("leaky-relu", "prelu"): "is two straight lines, with a small positive slope on the left",
    ("elu", "selu"): "is straight on the right, and bends towards a negative level on the left",
    ("softplus",): "is a smooth ramp that stays above 0, and passes 0.69 at the middle",
    ("swish", "gelu", "mish"): "dips below 0 on the left, and then returns towards 0",
    ("hard-tanh",): "is straight between −1 and 1, and flat beyond two corners",
    ("gaussian",): "is a bell with its peak of 1 at the middle",
}
"""The members of a family look too alike in print, so a question offers one of them at most."""
SAMPLES = (-3, -1, -0.5, 0, 0.5, 1, 3)


class Graphs(Givens):
    plotted: list[Kind] = Field(min_length=1, max_length=6)
    others: list[Kind] = Field([], max_length=12)
    options: Literal["names", "formulas"] = "names"


def draw_graphs(draw: Draw) -> Graphs:
    basic = [family[0] for family in FAMILIES][:7]
    kinds = draw.sample(basic if draw.difficulty == "easy" else [draw.pick(*family) for family in FAMILIES], 5)
    return Graphs(
        plotted=kinds[:3], others=sorted(kinds[3:]), options="formulas" if draw.difficulty == "hard" else "names"
    )


def picture(f: Activation, number: int) -> Figure:
    plot = Plot((-3, 3), (-2, 3), size=(84, 80))
    plot.curve(f, width=1.6)
    points = ", ".join(f"({num(x)}, {num(f(x), 2)})" for x in SAMPLES)
    return plot.figure(f"A graph through the points {points}.", f"Graph {number}")


@template("activations/graph", title="Recognising an activation by its graph", draw=draw_graphs)
def graph(given: Graphs) -> Question:
    kinds = list(dict.fromkeys(given.plotted + given.others))
    families = {kind: family for family in FAMILIES for kind in family if kind in kinds}
    if alike := [kind for kind in families if list(families.values()).count(families[kind]) > 1]:
        raise ValueError(f"The graphs of {alike[0]} and {alike[1]} look too alike to tell apart. Leave one out.")
    if len(kinds) < 2:
        raise ValueError("There is only one function to choose from. Add some to 'others'.")
    # The usual leak of 0.01 would be invisible.
    functions = {kind: activation(kind, FIFTH if kind in ("leaky-relu", "prelu") else None) for kind in kinds}
    texts = {kind: name(f) if given.options == "names" else definition(f) for kind, f in functions.items()}
    heights = {kind: [float(f(x)) for x in SAMPLES] for kind, f in functions.items()}
    _, plotted, rival = min(
        (sum(abs(a - b) for a, b in zip(heights[kind], heights[other])), kind, other)
        for kind in given.plotted
        for other in kinds
        if other != kind
    )
    swapped = [texts[{plotted: rival, rival: plotted}.get(kind, kind)] for kind in given.plotted]
    return Question(
        "Each graph shows the output of an activation function against its input $x$.",
        side_by_side(*(picture(functions[kind], number) for number, kind in enumerate(given.plotted, 1))),
        parts=[
            Matching(
                "functions",
                "Match each graph to its activation function.",
                [texts[kind] for kind in given.plotted],
                stems=[f"Graph {number}" for number in range(1, len(given.plotted) + 1)],
                options=list(texts.values()),
                mistakes={"Confused two similar shapes: compare the value at 0 and both ends.": swapped},
                weight=2,
            )
        ],
        solution=[
            f"Graph {number} {FAMILIES[families[kind]]}. It is the {name(functions[kind])} function: {definition(functions[kind])}."
            for number, kind in enumerate(given.plotted, 1)
        ],
    )
