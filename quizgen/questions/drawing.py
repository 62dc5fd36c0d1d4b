"""Figures in black, white and grey, so that they survive a photocopier."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from math import atan2, cos, hypot, pi, sin
from typing import Literal

from quizgen.questions.blocks import Figure
from quizgen.questions.numbers import Real, num

Point = Sequence[Real]
Marker = Literal["dot", "square", "triangle", "diamond", "cross", "star", "ring"]
Anchor = Literal["start", "middle", "end"]

MARKERS: tuple[Marker, ...] = ("dot", "square", "triangle", "diamond")
"""One for each class in a plot."""
FONT = "Source Sans Pro, Helvetica, Arial, sans-serif"
GREY = "#ccc"


class Canvas:
    """A picture measured in points (1/72 inch) from its top left corner. A page has room for 460 across."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._elements: list[str] = []

    def at(self, point: Point) -> tuple[float, float]:
        """Where a point falls on the picture."""
        return float(point[0]), float(point[1])

    def line(self, *points: Point, width: float = 0.8, dashed: bool = False, colour: str = "#000") -> None:
        self._path([[self.at(point) for point in points]], width=width, dashed=dashed, colour=colour)

    def arrow(self, start: Point, end: Point, *, gap: float = 0, width: float = 0.7, dashed: bool = False) -> None:
        """An arrow that stops `gap` short of both ends, as between two circles of that radius."""
        (x1, y1), (x2, y2) = self.at(start), self.at(end)
        angle, head = atan2(y2 - y1, x2 - x1), 4 + width

        def back(distance: float, turn: float = 0) -> tuple[float, float]:
            x, y = x2 - gap * cos(angle), y2 - gap * sin(angle)
            return x - distance * cos(angle + turn), y - distance * sin(angle + turn)

        self._path([[back(hypot(x2 - x1, y2 - y1) - 2 * gap), back(head / 2)]], width=width, dashed=dashed)
        self._path([[back(0), back(head, 0.38), back(head, -0.38)]], width=0.3, fill="#000")

    def box(
        self, corner: Point, opposite: Point, *, fill: str = "none", width: float = 0.8, dashed: bool = False
    ) -> None:
        (x1, y1), (x2, y2) = self.at(corner), self.at(opposite)
        self._path([[(x1, y1), (x2, y1), (x2, y2), (x1, y2)]], width=width, dashed=dashed, fill=fill, closed=True)

    def circle(self, centre: Point, radius: float, *, fill: str = "#fff", width: float = 0.8) -> None:
        x, y = self.at(centre)
        self._elements.append(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{escape(fill)}" stroke="#000" stroke-width="{width:g}" />'
        )

    def mark(self, point: Point, marker: Marker = "dot", label: str = "") -> None:
        """A data point. A ring goes around another marker."""
        x, y = self.at(point)

        def corners(count: int, *radii: float, turn: float = 0) -> list[tuple[float, float]]:
            spokes = [(radii[index % len(radii)], turn + 2 * pi * index / count) for index in range(count)]
            return [(x + radius * sin(angle), y - radius * cos(angle)) for radius, angle in spokes]

        if marker in ("dot", "ring"):
            self.circle(point, 2.7 if marker == "dot" else 6.2, fill="#000" if marker == "dot" else "none")
        elif marker == "cross":
            ends = corners(4, 4.2, turn=pi / 4)
            self._path([ends[::2], ends[1::2]], width=1.4)
        else:
            outline, fill = {
                "square": (corners(4, 4, turn=pi / 4), "#fff"),
                "triangle": (corners(3, 4.2), "#999"),
                "diamond": (corners(4, 4), GREY),
                "star": (corners(10, 5, 2), "#000"),
            }[marker]
            self._path([outline], fill=fill, closed=True)
        if label:
            self.text(point, label, anchor="start", shift=(4.5, -5.5), size=7.5)

    def text(
        self,
        point: Point,
        text: str,
        *,
        anchor: Anchor = "middle",
        shift: tuple[float, float] = (0, 0),
        size: float = 8.5,
        italic: bool = False,
    ) -> None:
        """Plain text, centred vertically on the point. Use Unicode for subscripts: x₁."""
        x, y = self.at(point)
        place = f'x="{x + shift[0]:.1f}" y="{y + shift[1] + size / 3:.1f}" text-anchor="{anchor}"'
        style = f'font-size="{size:g}"' + ' font-style="italic"' * italic
        self._elements.append(f"<text {place} {style}>{escape(text, quote=False)}</text>")

    def figure(self, alt: str, caption: str = "") -> Figure:
        """`alt` tells a reader who cannot see the picture what they need, without giving the answer away."""
        size = f'width="{self.width:g}pt" height="{self.height:g}pt" viewBox="0 0 {self.width:g} {self.height:g}"'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONT}">{"".join(self._elements)}</svg>'
        return Figure(svg, alt, float(self.width), float(self.height), caption)

    def _path(
        self,
        strokes: Iterable[Sequence[tuple[float, float]]],
        *,
        width: float = 0.8,
        dashed: bool = False,
        colour: str = "#000",
        fill: str = "none",
        closed: bool = False,
    ) -> None:
        data = "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in stroke) + "Z" * closed for stroke in strokes)
        style = f'fill="{escape(fill)}" stroke="{escape(colour)}" stroke-width="{width:g}"'
        dashes = ' stroke-dasharray="3 2"' * dashed
        self._elements.append(f'<path d="{data}" {style}{dashes} />')


class Plot(Canvas):
    """A canvas with axes, drawn on in the data's own coordinates. Give `y` as (high, low) for image coordinates."""

    def __init__(
        self,
        x: tuple[Real, Real],
        y: tuple[Real, Real],
        *,
        size: tuple[float, float] = (130, 130),
        labels: tuple[str, str] = ("", ""),
        legend: Sequence[tuple[Marker, str]] = (),
        grid: bool = True,
    ) -> None:
        self._x, self._y = (float(x[0]), float(x[1])), (float(y[0]), float(y[1]))
        self._size, self._corner = size, (24, 16 if labels[1] else 11)
        beside = max((26 + 4.6 * len(text) for _, text in legend), default=12)
        super().__init__(round(24 + size[0] + beside), self._corner[1] + size[1] + (26 if labels[0] else 15))
        self._axes(labels, grid)
        key = Canvas(0, 0)
        key._elements = self._elements
        for index, (marker, text) in enumerate(legend):
            place = (24 + size[0] + 15, self._corner[1] + 8 + 14 * index)
            key.mark(place, marker)
            key.text(place, text, anchor="start", shift=(9, 0))

    def at(self, point: Point) -> tuple[float, float]:
        across = (float(point[0]) - self._x[0]) / (self._x[1] - self._x[0])
        up = (float(point[1]) - self._y[0]) / (self._y[1] - self._y[0])
        return self._corner[0] + across * self._size[0], self._corner[1] + (1 - up) * self._size[1]

    def curve(self, function: Callable[[float], Real], *, width: float = 1.4, dashed: bool = False) -> None:
        """A function's graph, broken where it jumps or leaves the plot."""
        (left, right), (low, high) = self._x, sorted(self._y)
        strokes: list[list[tuple[float, float]]] = [[]]
        for index in range(121):
            x = left + (right - left) * index / 120
            y = float(function(x))
            place = self.at((x, y))
            if not low <= y <= high or (strokes[-1] and abs(place[1] - strokes[-1][-1][1]) > self._size[1] / 10):
                strokes.append([])
            if low <= y <= high:
                strokes[-1].append(place)
        self._path([stroke for stroke in strokes if stroke], width=width, dashed=dashed)

    def boundary(self, w: Point, b: Real, *, width: float = 1.1, dashed: bool = False) -> None:
        """The line w·x + b = 0, as far as it lies in the plot."""
        w1, w2, offset = float(w[0]), float(w[1]), float(b)
        crossings = [(x, -(offset + w1 * x) / w2) for x in self._x if w2]
        crossings += [(-(offset + w2 * y) / w1, y) for y in self._y if w1]
        inside = sorted(point for point in crossings if all(map(_between, point, (self._x, self._y))))
        if inside:
            self.line(inside[0], inside[-1], width=width, dashed=dashed)

    def _axes(self, labels: tuple[str, str], grid: bool) -> None:
        (left, right), (bottom, top) = self._x, self._y
        xs, ys = _ticks(self._x, self._size[0]), _ticks(self._y, self._size[1])
        if grid:
            rules = [[(x, bottom), (x, top)] for x in xs] + [[(left, y), (right, y)] for y in ys]
            self._path([[self.at(point) for point in rule] for rule in rules], width=0.4, colour=GREY)
        if left < 0 < right:
            self.line((0, bottom), (0, top), width=0.5, colour="#555")
        if min(self._y) < 0 < max(self._y):
            self.line((left, 0), (right, 0), width=0.5, colour="#555")
        self.box((left, bottom), (right, top), width=0.6)
        for x in _labelled(xs):
            self.text((x, bottom), num(x).replace("-", "−"), shift=(0, 8), size=7.5)
        for y in _labelled(ys):
            self.text((left, y), num(y).replace("-", "−"), anchor="end", shift=(-4, 0), size=7.5)
        if labels[0]:
            self.text(((left + right) / 2, bottom), labels[0], shift=(0, 19))
        if labels[1]:
            self.text((left, top), labels[1], anchor="start", shift=(-10, -9))


def _between(value: float, ends: tuple[float, float]) -> bool:
    return min(ends) - 1e-9 <= value <= max(ends) + 1e-9


def _ticks(ends: tuple[float, float], length: float) -> list[float]:
    """Grid lines at round values, at least 9 points apart."""
    low, high = sorted(ends)
    steps = (base * 10.0**power for power in range(-3, 300) for base in (1, 2, 5))
    step = next(each for each in steps if each / (high - low) * length >= 9 and (each >= 1 or high - low <= 2.5))
    return [index * step for index in range(int(-(-low / step // 1)), int(high / step + 1e-9) + 1)]


def _labelled(ticks: list[float]) -> list[float]:
    if len(ticks) <= 6:
        return ticks
    return [tick for tick in ticks if round(tick / (ticks[1] - ticks[0])) % 2 == 0]
