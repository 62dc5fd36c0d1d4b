"""Separable points whose SVM can be found by hand, and the working that finds it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from question_bank._rows import row_text, symbols
from question_bank._samples import exactly
from question_bank._wording import linear_text, listed
from question_bank.svm._margins import Sign
from quizgen.authoring import Block, Draw, factor, num, products, table
from quizgen.solvers.knn import Point, gaps, separation
from quizgen.solvers.svm import Fit

Labelled = list[tuple[tuple[int, ...], Sign]]

# Each of these makes the canonical weights short decimals.
_GAPS = (2, 4, 5, 8, 10)
_LINKS = ((2, 2), (1, 2), (1, 3), (2, 4), (4, 4), (3, 4), (0, 4))
_EDGES = (((1, 1), 4), ((1, 1), 5), ((1, 2), 5), ((1, 2), 8), ((0, 1), 2), ((0, 1), 4))
_GRID = list(product(range(1, 10), range(1, 10)))


def draw_on_line(draw: Draw, each: int = 3) -> Labelled:
    edge, gap, left = draw.integer(-2, 14), draw.pick(*_GAPS), draw.pick(-1, 1)
    sides = ((edge, -1, left), (edge + gap, 1, -left))
    return [
        ((start + way * step,), 1 if label > 0 else -1)
        for start, way, label in sides
        for step in (0, *draw.sample(range(2, 9), each - 1))
    ]


def draw_in_plane(draw: Draw, support: int, count: int = 6) -> Labelled:
    """Two or three support vectors first, and then points that stand well clear of the margin."""
    link = draw.pick(*_LINKS)
    normal, gap = (link, link[0] ** 2 + link[1] ** 2) if support == 2 else draw.pick(*_EDGES)
    a, b = (x * draw.pick(-1, 1) for x in draw.shuffled(normal))
    x0 = 5 - round(a * gap / (2 * (a * a + b * b))) + draw.integer(-1, 1)
    y0 = 5 - round(b * gap / (2 * (a * a + b * b))) + draw.integer(-1, 1)
    height = {(x, y): a * (x - x0) + b * (y - y0) for x, y in _GRID}
    if support == 2:
        far = [(x0 + a, y0 + b)]
    else:
        edge = [(x, y) for x, y in _GRID if height[x, y] == gap]
        flanks = [[(x, y) for x, y in edge if way * (a * (y - y0) - b * (x - x0)) > 0] for way in (-1, 1)]
        far = [draw.pick(*flank) for flank in flanks]
    beyond, behind = [p for p in _GRID if 4 * height[p] >= 5 * gap], [p for p in _GRID if 4 * height[p] <= -gap]
    far += draw.sample(beyond, count // 2 - len(far))
    near = [(x0, y0), *draw.sample(behind, count - len(far) - 1)]
    flip = draw.coin()
    return [(p, 1 if (p in far) == flip else -1) for p in far + near]


def arranged(draw: Draw, samples: Labelled) -> tuple[list[list[Fraction]], list[Sign]]:
    """In order along a line, and shuffled in the plane."""
    samples = sorted(samples) if len(samples[0][0]) == 1 else draw.shuffled(samples)
    return exactly(point for point, _ in samples), [label for _, label in samples]


def fit_working(points: Sequence[Point], labels: Sequence[int], called: Sequence[str], result: Fit) -> list[Block]:
    w, b, support = result.plane.w, result.plane.b, result.support
    opening = f"The widest empty band between the classes touches {listed([called[i] for i in support])}: the support vectors."
    if len(support) == 2:
        q, p = (points[i] for i in sorted(support, key=labels.__getitem__))
        link = row_text(gaps(p, q)) if len(p) > 1 else factor(p[0] - q[0])
        steps = (
            f"The boundary lies midway between $p = {row_text(p)}$ of class $+1$ and $q = {row_text(q)}$ of class $-1$. "
            rf"So $w = 2 (p - q) / \|p - q\|^2 = 2 \cdot {link} / {factor(separation(p, q))} = {row_text(w)}$. "
            f"From $f(p) = 1$, $b = 1 - ({products(w, p)}) = {num(b)}$."
        )
    else:
        sides = [linear_text([*points[i], 1], [*symbols("w", len(w)), "b"]) for i in support]
        equations = [f"${side} = {labels[i]}$" for side, i in zip(sides, support)]
        steps = f"At each, $f$ equals the label: {listed(equations)}. The solution with the shortest $w$ is $w = {row_text(w)}$, $b = {num(b)}$."
    return [
        f"{opening} {steps}",
        r"Check that $y f(x) \ge 1$ for every point, where $y$ is its class.",
        table(["Point", *called], [["$y f(x)$", *result.margins]])
        if len(called) <= 10
        else table(["Point", "$y f(x)$"], zip(called, result.margins)),
    ]
