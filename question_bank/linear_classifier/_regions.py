"""A picture of the regions into which a linear classifier divides the plane."""

from collections.abc import Sequence
from math import hypot

from quizgen.authoring import MARKERS, Block, Plot, Real
from quizgen.solvers.linear import Line

_REACH = 4


def regions(classes: Sequence[str], lines: Sequence[Line], centre: Sequence[Real]) -> list[Block]:
    """Two classes have one line, through `centre`. Three have the lines 1-2, 2-3 and 3-1, which meet there."""
    if not all(-1000 <= value <= 1000 for value in centre):  # the axes' labels would collide
        return []
    x, y = map(float, centre)

    def towards(direction: tuple[float, float], distance: float) -> tuple[float, float]:
        return x + distance * direction[0], y + distance * direction[1]

    legend = list(zip(MARKERS, classes))
    plot = Plot((x - _REACH, x + _REACH), (y - _REACH, y + _REACH), size=(104, 104), labels=("x₁", "x₂"), legend=legend)
    normals = [(float(line.w1) / hypot(line.w1, line.w2), float(line.w2) / hypot(line.w1, line.w2)) for line in lines]
    if len(lines) == 1:
        plot.boundary((lines[0].w1, lines[0].w2), lines[0].b, width=1.4)
        inside = [normals[0], (-normals[0][0], -normals[0][1])]
    else:
        # A boundary counts only where its two classes beat the third, which is on one side of the centre.
        turn = 1 if lines[0].w1 * lines[1].w2 > lines[0].w2 * lines[1].w1 else -1
        for across, up in normals:
            plot.line((x, y), towards((-turn * up, turn * across), _REACH / max(abs(across), abs(up))), width=1.4)
        inside = [(mine[0] - before[0], mine[1] - before[1]) for mine, before in zip(normals, [normals[2], *normals])]
    for marker, direction in zip(MARKERS, inside):
        plot.mark(towards(direction, 2.8 / hypot(*direction)), marker)
    return [plot.figure("The plane divided by straight boundaries, with one marker in each class's region.")]
