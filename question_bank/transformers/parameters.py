"""The parameters of a transformer's encoder."""

from typing import Self

from quizgen.authoring import (
    AnyPart,
    Draw,
    Follows,
    Givens,
    Number,
    Positive,
    Question,
    model_validator,
    plural,
    template,
)
from quizgen.solvers.attention import block_parameters, head_width


class Encoder(Givens):
    """With `hidden`, the MLP is counted too, and with `blocks` the whole encoder."""

    width: Positive
    heads: Positive
    bias: bool = True
    hidden: Positive | None = None
    blocks: Positive | None = None

    @model_validator(mode="after")
    def _whole_blocks(self) -> Self:
        if self.blocks and not self.hidden:
            raise ValueError("To count whole blocks, give 'hidden', the number of hidden units in the MLP")
        return self


# The easy question depends on these two numbers alone, so it needs more pairs than the round ones.
EASY_SIZES = [
    (heads * each, heads) for heads in range(2, 17) for each in range(4, 65) if heads * each in range(8, 401, 2)
]


def draw_encoder(draw: Draw) -> Encoder:
    if draw.difficulty == "easy":
        width, heads = draw.pick(*EASY_SIZES)
        return Encoder(width=width, heads=heads, bias=False)
    heads = draw.pick(2, 3, 4, 5, 6, 8, 10, 12)
    width = heads * draw.pick(4, 5, 6, 8, 10, 12, 15, 16, 20, 24, 25, 30, 32, 40, 48, 50, 64)
    return Encoder(
        width=width,
        heads=heads,
        hidden=width * draw.pick(2, 3, 4),
        blocks=draw.pick(2, 3, 4, 5, 6, 8, 10, 12) if draw.difficulty == "hard" else None,
    )


@template("transformers/parameters", title="Parameters of an encoder", draw=draw_encoder)
def parameters(given: Encoder) -> Question:
    d, heads, hidden, blocks, bias = given.width, given.heads, given.hidden, given.blocks, given.bias
    each, count = head_width(d, heads), block_parameters(d, hidden or 0, bias)
    other = block_parameters(d, hidden or 0, not bias)
    biases = "Left out the biases." if bias else "Counted biases, though there are none."
    text = (
        f"A self-attention layer works on tokens of {plural(d, 'number')} each. Each of its {plural(heads, 'head')} projects a token to a "
        f"query, a key and a value of {plural(each, 'number')} each. The layer ends with an output projection: a linear "
        f"layer that maps the heads' joined outputs to {plural(d, 'number')}."
    )
    parts: list[AnyPart] = [
        Number(
            "attention",
            "How many parameters does the self-attention layer have, its output projection included?",
            count.attention,
            mistakes={
                biases: other.attention,
                "Left out the output projection.": count.attention * 3 // 4,
                "Gave every head all the entries of a token.": count.attention * heads,
                "Counted the projections of one head only.": (3 * each + d) * (d + bias),
            },
            weight=2,
        )
    ]
    solution = [
        rf"Together the heads map {d} numbers to ${heads} \cdot {each} = {d}$, once each for queries, keys and values. "
        rf"With the output projection that makes four layers of one size: $4 \cdot ({d} \cdot {d}{f' + {d}' * bias}) = {count.attention}$."
    ]
    if hidden:
        text += f" An MLP follows, with two linear layers: from {d} to {hidden} units, and back to {d}."
        mistakes = {
            biases: other.mlp,
            "Counted only the first layer.": (d + bias) * hidden,
            "Gave every head an MLP of its own.": count.mlp * heads,
            "Gave both layers as many biases as there are hidden units.": 2 * (d + bias) * hidden,
        }
        parts.append(Number("mlp", "How many parameters does the MLP have?", count.mlp, mistakes=mistakes))
        solution.append(
            rf"The MLP has $({d} \cdot {hidden}{f' + {hidden}' * bias}) + ({hidden} \cdot {d}{f' + {d}' * bias}) = {count.mlp}$."
        )
    if blocks:
        total = blocks * count.total
        parts.append(
            Number(
                "total",
                "A block has one such attention layer, one MLP and two layer norms. Each norm learns a scale and a shift for "
                f"each entry of a token. An encoder has {plural(blocks, 'block')}, which share no weights, and no other layers. "
                "How many parameters does it have?",
                total,
                mistakes={
                    "Counted one block only.": count.total,
                    "Left out the layer norms.": total - blocks * count.norms,
                    "Counted the norms' means and variances as parameters.": total + blocks * count.norms,
                    "Multiplied by the number of heads as well.": total * heads,
                },
                follows=Follows("attention", "mlp", by=lambda first, second: blocks * (first + second + count.norms)),
            )
        )
        solution.append(
            rf"The two norms have $2 \cdot 2 \cdot {d} = {count.norms}$. Blocks share nothing, so the encoder has "
            rf"${blocks} \cdot ({count.attention} + {count.mlp} + {count.norms}) = {total}$."
        )
    return Question(
        f"{text} {'Every linear layer and projection has biases.' if bias else 'There are no biases in the linear layers or projections.'}",
        parts=parts,
        solution=solution,
    )
