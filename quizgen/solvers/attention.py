"""Transformers: patches, dot-product attention, and what a block holds and costs."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.solvers.algebra import matmul, root, shape, transpose
from quizgen.solvers.softmax import Softmax, softmax
from quizgen.solvers.steps import Real, Step, unrounded

Rows = Sequence[Sequence[Real]]


@dataclass(frozen=True, slots=True)
class Patches:
    down: int
    across: int
    length: int
    class_token: bool

    @property
    def count(self) -> int:
        return self.down * self.across

    @property
    def tokens(self) -> int:
        return self.count + self.class_token

    def embedding(self, width: int) -> tuple[int, int, int]:
        """The parameters of the projection with its bias, of the position vectors, and of the class token."""
        return (self.length + 1) * width, self.tokens * width, self.class_token * width


def cut(height: int, width: int, channels: int, patch: int, class_token: bool) -> Patches:
    if height % patch or width % patch:
        raise ValueError(f"Patches of {patch} × {patch} do not tile an image of {height} × {width}.")
    return Patches(height // patch, width // patch, patch * patch * channels, class_token)


@dataclass(frozen=True, slots=True)
class Attention:
    products: list[list[Real]]
    divisor: Real
    scores: list[list[Real]]
    rows: list[Softmax]
    output: list[list[Real]]

    @property
    def weights(self) -> list[list[Real]]:
        return [row.probabilities for row in self.rows]


def attend(queries: Rows, keys: Rows, values: Rows, scaled: bool, step: Step = unrounded) -> Attention:
    """One token per row."""
    length = shape(keys)[1]
    if shape(queries)[1] != length:
        raise ValueError(f"Queries have length {len(queries[0])} and keys {length}, but they must be equally long.")
    if len(keys) != len(values):
        raise ValueError(f"K has {len(keys)} rows and V has {len(values)}, but each key needs one value.")
    divisor = root(length if scaled else 1)
    products = matmul(queries, transpose(keys))
    scores = [[product / divisor for product in row] for row in products]
    if isinstance(divisor, float):
        scores = [[step(score) for score in row] for row in scores]
    rows = [softmax(row, step) for row in scores]
    return Attention(products, divisor, scores, rows, matmul([row.probabilities for row in rows], values))


def head_width(width: int, heads: int) -> int:
    if width % heads:
        raise ValueError(f"A width of {width} cannot be shared equally among {heads} heads.")
    return width // heads


@dataclass(frozen=True, slots=True)
class BlockParameters:
    attention: int
    mlp: int
    norms: int

    @property
    def total(self) -> int:
        return self.attention + self.mlp + self.norms


def block_parameters(width: int, hidden: int, bias: bool) -> BlockParameters:
    """An encoder block: four square projections, a two-layer MLP, and two layer norms that scale and shift."""
    return BlockParameters(4 * width * (width + bias), 2 * width * hidden + bias * (hidden + width), 4 * width)


@dataclass(frozen=True, slots=True)
class Cost:
    head_width: int
    weights: int
    macs: int


def attention_cost(tokens: int, width: int, heads: int, window: int) -> Cost:
    """Each token attends to the `window` tokens of its group. `macs` counts QKᵀ and the weighting of V."""
    if tokens % window:
        raise ValueError(f"{tokens} tokens cannot be split into whole windows of {window}.")
    each, weights = head_width(width, heads), heads * tokens * window
    return Cost(each, weights, 2 * weights * each)
