"""Telling a network's topology from its connections."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import cos, pi, sin
from typing import Annotated

from quizgen.authoring import GREY, Canvas, Choice, Draw, Field, Figure, Givens, Number, Question, template
from quizgen.solvers.networks import Topology, wiring

Unit = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9]{0,2}$")]
MOST_UNITS = 16
NAMES: dict[Topology, str] = {
    "single-layer": "single-layer feed-forward",
    "multi-layer": "multi-layer feed-forward",
    "recurrent": "recurrent",
}


class Graph(Givens):
    inputs: list[Unit] = Field(min_length=1)
    outputs: list[Unit] = Field(min_length=1)
    connections: list[tuple[Unit, Unit]] = Field(min_length=1, max_length=MOST_UNITS**2)


def draw_graph(draw: Draw) -> Graph:
    easy = draw.difficulty == "easy"
    topology = draw.pick(*list(NAMES)[draw.difficulty == "hard" :])
    if topology == "single-layer":
        sizes = draw.pick([3, 3], [4, 2]) if easy else [4, 3]
    else:
        sizes = draw.pick([2, 2, 2], [2, 3, 1], [3, 2, 1]) if easy else [2, 2, 2, 1]
    # The picture puts the units in a ring by name. Zigzagging across the ring keeps most arrows from crossing.
    # Only the easy one starts from the left.
    first, turn = draw.integer(0, 6), draw.pick(-1, 1)
    names = iter("PQURTS" if easy else ["PQRSTUV"[(first + turn * step) % 7] for step in (0, 1, -1, 2, -2, 3, -3)])
    layers = [[next(names) for _ in range(size)] for size in sizes]
    links = set()
    for before, after in pairwise(layers):
        links |= {(draw.pick(*before), unit) for unit in after}
        links |= {(unit, draw.pick(*after)) for unit in before if all(start != unit for start, _ in links)}
    early, output = draw.pick(*layers[-3 if len(layers) > 2 else 0]), layers[-1][0]
    if easy and topology == "recurrent":  # of two outputs, only one may be reached from that input
        output = draw.pick(*(end for end in layers[2] if any({(early, via), (via, end)} <= links for via in layers[1])))
    if topology == "recurrent":
        links.add((output, early))
    elif draw.difficulty == "hard":
        links.add((early, output))  # a skip connection, where the feedback would be
    spare = [link for before, after in pairwise(layers) for link in product(before, after) if link not in links]
    links |= set(draw.sample(spare, draw.integer(0, min(2, len(spare)))))
    return Graph(inputs=sorted(layers[0]), outputs=sorted(layers[-1]), connections=sorted(links))


def picture(given: Graph, units: Sequence[str], bold: Sequence[tuple[str, str]] = ()) -> Figure:
    """In a ring no arrow passes through a unit, and the layout does not show the layers."""
    radius = max(46, 6 * len(units))
    canvas = Canvas(3 * radius + 48, 2 * radius + 40)
    angles = {unit: 2 * pi * (index - 0.5) / len(units) for index, unit in enumerate(units)}

    def place(unit: str, out: float = 0) -> tuple[float, float]:
        return canvas.width / 2 - (1.5 * radius + out) * cos(angles[unit]), canvas.height / 2 - (radius + out) * sin(
            angles[unit]
        )

    for start, end in given.connections:
        width = 1.8 if (start, end) in bold else 0.7
        if start == end:
            canvas.circle(place(start, 11), 7, fill="none", width=width)
        else:
            canvas.arrow(place(start), place(end), gap=10, width=width)
    for unit in units:
        canvas.circle(
            place(unit), 9, fill="#fff" if unit in given.inputs else GREY, width=2 if unit in given.outputs else 0.8
        )
        canvas.text(place(unit), unit)
    return canvas.figure(
        f"Units joined by arrows: {', '.join(f'{start} to {end}' for start, end in given.connections)}."
    )


@template("networks/topology", title="Topology from a wiring diagram", draw=draw_graph)
def topology(given: Graph) -> Question:
    found = wiring(given.inputs, given.outputs, given.connections)
    if len(found.units) > MOST_UNITS:
        raise ValueError(f"The network has more than {MOST_UNITS} units, which is the limit for the diagram.")
    weights, biases = len(given.connections), len(found.units) - len(given.inputs)
    reason = {
        "single-layer": "Every arrow goes straight from an input to an output, so there is no hidden unit and no loop.",
        "multi-layer": f"No path of arrows returns to its start, and there are hidden units: {', '.join(found.hidden)}.",
        "recurrent": f"The path {' → '.join(found.loop)} returns to its start, so the network has feedback.",
    }[found.topology]
    return Question(
        f"The diagram shows a network. Inputs are white: {', '.join(given.inputs)}. Outputs have a thick outline: {', '.join(given.outputs)}. "
        "Each arrow carries one weight. Each unit that is not an input has a bias.",
        picture(given, found.units),
        parts=[
            Number(
                "parameters",
                "How many weights and biases does the network have in all?",
                weights + biases,
                mistakes={
                    "Left out the biases.": weights,
                    "Gave the inputs biases too.": weights + len(found.units),
                    "Gave biases only to the output units.": weights + len(given.outputs),
                    "Counted one bias per arrow.": 2 * weights,
                },
            ),
            Choice(
                "topology",
                "Which topology does the network have?",
                NAMES[found.topology],
                options=list(NAMES.values()),
                ordered=True,
                mistakes={
                    "Overlooked the hidden units or the feedback.": NAMES["single-layer"],
                    "Missed the loop." if found.loop else "Counted the inputs as a layer.": NAMES["multi-layer"],
                    "Saw a loop, but no path along the arrows returns to its start.": NAMES["recurrent"],
                },
            ),
        ],
        solution=[
            f"There is one weight per arrow and one bias per unit that is not an input: ${weights} + {biases} = {weights + biases}$.",
            f"{reason} It is a {NAMES[found.topology]} network.",
            *([picture(given, found.units, list(pairwise(found.loop)))] if found.loop else []),
        ],
        room=1,
    )
