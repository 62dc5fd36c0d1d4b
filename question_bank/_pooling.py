"""How questions describe and work through pooling."""

from collections.abc import Sequence

from question_bank._cnn_layers import each_way
from quizgen.authoring import Givens, PositivePair, dims, num, terms
from quizgen.solvers.algebra import Rational
from quizgen.solvers.maps import Rows
from quizgen.solvers.pooling import Mode, Pooled, pool
from quizgen.solvers.windows import Pair

OTHER: dict[Mode, Mode] = {"max": "average", "average": "max"}
OTHER_MODE: dict[Mode, str] = {
    "max": "Took the mean in place of the maximum.",
    "average": "Took the maximum in place of the mean.",
}


class Pool(Givens):
    """The stride is the window's size unless it is given."""

    mode: Mode = "max"
    size: PositivePair = (2, 2)
    stride: PositivePair | None = None

    @property
    def moves(self) -> Pair:
        return self.stride or self.size

    def of(self, rows: Rows, mode: Mode | None = None, repeats: int = 1) -> Pooled:
        return pool(rows, mode or self.mode, self.size, self.moves, repeats)

    def text(self) -> str:
        shape = " (height × width)" * (self.size[0] != self.size[1])
        return f"{self.mode} pooling with a ${dims(*self.size)}$ window{shape}, stride {each_way(self.moves)} and no padding"


def summary_text(values: Sequence[Rational], mode: Mode) -> str:
    """One window's pooling with the numbers put in, in LaTeX."""
    return rf"\max({', '.join(map(num, values))})" if mode == "max" else f"({terms(values)}) / {len(values)}"
