"""Everything that a template needs. See docs/authoring.md."""

from pydantic import Field, model_validator

from quizgen.questions.blocks import Block, Figure, Matrix, Table, bmatrix, matrix, side_by_side, table
from quizgen.questions.chance import Chance, Draw
from quizgen.questions.drawing import GREY, MARKERS, Canvas, Marker, Plot
from quizgen.questions.givens import (
    Cosmetic,
    Count,
    CountPair,
    Exact,
    ExactMatrix,
    ExactVector,
    Givens,
    Name,
    Positive,
    PositiveExact,
    PositivePair,
    Probability,
)
from quizgen.questions.numbers import Real, Step, dims, factor, num, plural, products, terms, vec
from quizgen.questions.question import (
    AnyPart,
    Choice,
    Choices,
    Follows,
    Grid,
    Matching,
    Number,
    Order,
    Question,
    Shape,
    Vector,
    Written,
)
from quizgen.questions.template import template

__all__ = [
    "GREY", "MARKERS", "AnyPart", "Block", "Canvas", "Chance", "Choice", "Choices", "Cosmetic", "Count", "CountPair",
    "Draw", "Exact", "ExactMatrix", "ExactVector", "Field", "Figure", "Follows", "Givens", "Grid", "Marker",
    "Matching", "Matrix", "Name", "Number", "Order", "Plot", "Positive", "PositiveExact", "PositivePair", "Probability",
    "Question", "Real", "Shape", "Step", "Table", "Vector", "Written", "bmatrix", "dims", "factor", "matrix",
    "model_validator", "num", "plural", "products", "side_by_side", "table", "template", "terms", "vec",
]  # fmt: skip
