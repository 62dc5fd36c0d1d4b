"""From an image to a vision transformer's tokens."""

from quizgen.authoring import AnyPart, Draw, Follows, Givens, Number, Positive, Question, dims, plural, template, terms
from quizgen.solvers.attention import cut


class Input(Givens):
    """With `width`, the number of entries in a token, the embedding's parameters are asked too."""

    image: tuple[Positive, Positive, Positive]
    patch: Positive
    class_token: bool = True
    width: Positive | None = None


def draw_input(draw: Draw) -> Input:
    if draw.difficulty == "easy":
        patch = draw.pick(4, 5, 6, 7, 8, 10, 12, 14, 15, 16, 20, 24, 25, 32)
        side = patch * draw.integer(3, min(24, 512 // patch))
        return Input(image=(side, side, draw.pick(1, 3, 3, 4)), patch=patch)
    patch = draw.pick(4, 8, 14, 16, 32)
    down, across = draw.sample([count for count in (4, 6, 7, 8, 10, 12, 14, 16, 20, 24) if count * patch <= 512], 2)
    return Input(
        image=(down * patch, across * patch, draw.pick(3, 3, 4)),
        patch=patch,
        width=draw.pick(32, 64, 96, 128, 192, 256) if draw.difficulty == "hard" else None,
    )


@template("transformers/patches", title="Patches and tokens", draw=draw_input)
def patches(given: Input) -> Question:
    (height, wide, channels), side, extra = given.image, given.patch, int(given.class_token)
    grid = cut(height, wide, channels, side, given.class_token)
    counts = {
        "Added the patches down and across, which must be multiplied.": grid.down + grid.across,
        "Divided the image's area by the side of a patch, not by its area.": height * wide // side,
        "Cut each channel into patches of its own.": grid.count * channels,
    }
    parts: list[AnyPart] = [
        Number("patches", "How many patches are there?", grid.count, mistakes=counts),
        Number(
            "patch_length",
            "How many numbers are in one flattened patch?",
            grid.length,
            mistakes={
                "Left out the channels.": side * side,
                "Used the side of a patch, not its area.": side * channels,
                "Flattened the whole image.": height * wide * channels,
                "Counted the class token as an entry of the patch.": grid.length + 1,
            },
        ),
        Number(
            "tokens",
            "How many tokens enter the encoder?",
            grid.tokens,
            mistakes={name: count + extra for name, count in counts.items()}
            | {
                "Left out the class token.": grid.count,
                "Added a class token to every patch.": grid.count * (1 + extra),
            },
            follows=Follows("patches", by=lambda count: count + extra),
        ),
    ]
    solution = [
        f"There are ${height} / {side} = {grid.down}$ patches down and ${wide} / {side} = {grid.across}$ across, "
        rf"so ${grid.down} \cdot {grid.across} = {grid.count}$ in all.",
        f"A patch takes all channels with it: ${dims(side, side, channels)} = {grid.length}$ numbers.",
        f"With the class token there are ${grid.count} + 1 = {grid.tokens}$ tokens."
        if extra
        else f"Each patch is one token, so there are {grid.tokens}.",
    ]
    if width := given.width:
        projection, positions, token = grid.embedding(width)
        total = projection + positions + token
        parts.append(
            Number(
                "parameters",
                f"One linear layer with biases, shared by all patches, maps a flattened patch to a token of {plural(width, 'number')}. "
                f"Each token{', the class token included,' * extra} has its own learned position vector added"
                f"{', and the class token is itself learned' * extra}. "
                f"How many parameters are in the linear layer"
                f"{', the position vectors and the class token' if extra else ' and the position vectors'} together?",
                total,
                mistakes={
                    "Left out the position vectors.": total - positions,
                    "Left out the biases.": total - width,
                    "Left out the class token and its position vector.": total - 2 * token,
                    "Gave each patch a linear layer of its own.": total + (grid.count - 1) * projection,
                    "Gave each patch biases of its own.": total + (grid.count - 1) * width,
                },
                follows=Follows(
                    "patch_length", "tokens", by=lambda length, tokens: (length + 1 + tokens + extra) * width
                ),
                weight=2,
            )
        )
        solution.append(
            rf"The linear layer has $({grid.length} + 1) \cdot {width} = {projection}$ parameters, and the position vectors have "
            rf"${grid.tokens} \cdot {width} = {positions}$. {f'The class token adds {token}. ' * extra}"
            f"In all: ${terms([projection, positions, *[token] * extra])} = {total}$."
        )
    return Question(
        f"A vision transformer cuts an image of ${dims(height, wide)}$ pixels with {plural(channels, 'channel')} into "
        f"patches of ${dims(side, side)}$ pixels that do not overlap. Each patch becomes one token, and "
        f"{'one' if extra else 'no'} class token is added.",
        parts=parts,
        solution=solution,
        room=4,
    )
