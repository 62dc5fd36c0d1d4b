"""How much work self-attention takes."""

from question_bank.transformers._formulas import FORMULAS
from quizgen.authoring import AnyPart, Draw, Follows, Givens, Number, Positive, Question, plural, template
from quizgen.solvers.attention import attention_cost


class Layer(Givens):
    """With `window`, attention stays within groups of that many tokens."""

    tokens: Positive
    width: Positive
    heads: Positive
    window: Positive | None = None
    ask_macs: bool = True


def draw_layer(draw: Draw) -> Layer:
    heads, window = draw.pick(2, 3, 4, 6, 8, 12), draw.pick(4, 9, 16, 25, 49, 64)
    hard = draw.difficulty == "hard"
    whole = draw.pick(10, 16, 17, 20, 25, 26, 30, 36, 37, 40, 49, 50, 60, 64, 65, 80, 100)
    return Layer(
        tokens=window * draw.pick(4, 6, 8, 9, 12, 16) if hard else whole,
        width=heads * draw.pick(16, 24, 32, 48, 64),
        heads=heads,
        window=window if hard else None,
        ask_macs=draw.difficulty != "easy",
    )


@template("transformers/cost", title="The cost of self-attention", draw=draw_layer, formulas=FORMULAS)
def cost(given: Layer) -> Question:
    tokens, width, heads, reach = given.tokens, given.width, given.heads, given.window or given.tokens
    result = attention_cost(tokens, width, heads, reach)
    each, weights = result.head_width, result.weights
    parts: list[AnyPart] = [
        Number(
            "head_width",
            "How many entries does a query have in one head?",
            each,
            mistakes={
                "Gave every head all the entries of a token.": width,
                "Multiplied by the number of heads.": width * heads,
                "Shared a head's entries among query, key and value.": None if each % 3 else each // 3,
            },
        ),
        Number(
            "weights",
            "How many attention weights does the layer compute for one image, over all heads?",
            weights,
            mistakes={
                "Counted one head only.": tokens * reach,
                "Counted one weight per token, not one per pair.": heads * tokens,
                "Left out each token's attention to itself.": heads * tokens * (reach - 1),
                "Counted a weight for each entry of a token, not for each head.": width * tokens * reach,
                "Ignored the windows.": heads * tokens * tokens,
            },
        ),
    ]
    solution = [
        f"The heads share the entries of a token: ${width} / {heads} = {each}$.",
        rf"In each head, each of the {tokens} queries meets {reach} keys: ${heads} \cdot {tokens} \cdot {reach} = {weights}$ weights.",
    ]
    if given.ask_macs:
        parts.append(
            Number(
                "macs",
                "Over all heads, how many multiply-accumulates do the query-key dot products and the weighted sums of "
                "the values take together? Leave out the projections, the scaling and the softmax.",
                result.macs,
                mistakes={
                    "Counted only one of the two products.": result.macs // 2,
                    "Gave every head all the entries of a token.": result.macs * heads,
                    "Counted multiplications and additions separately.": result.macs * 2,
                    "Ignored the windows.": attention_cost(tokens, width, heads, tokens).macs,
                },
                follows=Follows("head_width", "weights", by=lambda length, count: 2 * length * count),
                weight=2,
            )
        )
        solution.append(
            f"Each weight comes from a dot product over {each} entries, and then multiplies the {each} entries of a value: "
            rf"$2 \cdot {weights} \cdot {each} = {result.macs}$ multiply-accumulates."
        )
    scope = (
        f"The tokens are split into separate windows of {plural(reach, 'token')}. Each token attends to every token of its own window"
        if given.window
        else "Each token attends to every token"
    )
    return Question(
        f"A self-attention layer receives {plural(tokens, 'token')} for one image, each a vector of {plural(width, 'number')}. "
        f"It has {plural(heads, 'head')}, with equal shares of a token's entries. Within a head, queries, keys and values "
        f"have the same number of entries. {scope}, itself included.",
        parts=parts,
        solution=solution,
        room=3,
    )
