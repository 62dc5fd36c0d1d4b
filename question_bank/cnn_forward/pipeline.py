"""Convolution, ReLU, pooling, flattening and a dense layer, from end to end."""

from collections.abc import Sequence
from dataclasses import replace

from question_bank._pooling import OTHER, OTHER_MODE, Pool, summary_text
from question_bank._sliding import FLIPPED, draw_balanced, map_mistakes, product_table, settings_text, written_out
from question_bank.cnn_forward._dense import BY_COLUMN, BY_POSITION, FORMULAS, Dense, draw_dense, order_text
from quizgen.authoring import (
    AnyPart,
    Block,
    CountPair,
    Draw,
    Exact,
    ExactMatrix,
    Field,
    Follows,
    Givens,
    Grid,
    PositivePair,
    Question,
    Vector,
    matrix,
    num,
    side_by_side,
    template,
    vec,
)
from quizgen.solvers.algebra import Rational, transpose
from quizgen.solvers.convolution import apply_filters
from quizgen.solvers.maps import Matrix, Rows, flatten, interleaved, relu, unsigned

NO_RELU = "Skipped the ReLU."


class Network(Givens):
    image: ExactMatrix
    kernels: list[ExactMatrix] = Field(min_length=1, max_length=8)
    biases: list[Exact] = []
    stride: PositivePair = (1, 1)
    padding: CountPair = (0, 0)
    pool: Pool = Pool()
    dense: Dense | None = None


def draw_network(draw: Draw) -> Network:
    height, width, size, filters = draw.by_difficulty(easy=(4, 4, 2, 1), medium=(5, 5, 3, 1), hard=(3, 4, 2, 2))
    return Network(
        image=draw.matrix(height, width, 0, 4),
        kernels=[draw_balanced(draw, size, size, 1 if size == 3 else 2) for _ in range(filters)],
        pool=Pool(mode="average" if draw.difficulty == "medium" and draw.fixed.coin(0.3) else "max", stride=(1, 1)),
        dense=None if draw.difficulty == "easy" else draw_dense(draw, 2, 4),
    )


@template("cnn-forward/pipeline", title="A forward pass through a small CNN", draw=draw_network, formulas=FORMULAS)
def pipeline(given: Network) -> Question:
    filters = apply_filters(
        [given.image], [[kernel] for kernel in given.kernels], given.biases, given.stride, given.padding
    )
    results = [replace(each.channels[0], bias=each.bias, values=each.values) for each in filters]
    maps, several = [each.values for each in results], len(results) > 1
    active = [relu(each) for each in maps]
    pools = [given.pool.of(each, repeats=len(active)) for each in active]
    pooled = [each.values for each in pools]

    def flattened(*channels: Rows) -> list[Rational]:
        return flatten(*(given.pool.of(channel).values for channel in channels))

    vector = flatten(*pooled)
    wrong: dict[str, Sequence[Rational]] = {
        NO_RELU: flattened(*maps),
        OTHER_MODE[given.pool.mode]: flatten(*(given.pool.of(each, OTHER[given.pool.mode]).values for each in active)),
        BY_COLUMN: flatten(*map(transpose, pooled)),
        BY_POSITION: interleaved(pooled),
    }
    parts: list[AnyPart] = []
    solution: list[Block] = []
    for number, (result, clipped, pooling) in enumerate(zip(results, active, pools), 1):
        mistakes: dict[str, Matrix] = {
            NO_RELU: result.values,
            "Took absolute values in place of the ReLU.": unsigned(result.values),
            FLIPPED: relu(map_mistakes(result)[FLIPPED]()),
        }
        prompt = f"Compute the feature map{f' of kernel {number}' * several} after the ReLU."
        parts.append(Grid(f"map_{number}", prompt, clipped, mistakes=mistakes, weight=3))
        solution += [
            f"**Kernel {number}.** " * several + f"The first window gives ${written_out(result, 0, 0)}$.",
            *[product_table(result)] * (not several),
            "The ReLU turns negative values into 0. The first pooling window, shaded, gives "
            f"${summary_text(pooling.patches[0][0], given.pool.mode)} = {num(pooling.values[0][0])}$.",
            side_by_side(
                matrix(result.values, caption="Convolution", pixels=True),
                matrix(clipped, caption="After the ReLU", shaded=pooling.windows.cells(0, 0)),
                matrix(pooling.values, caption="Pooled", shaded=[(0, 0)]),
            ),
        ]
    follows = Follows(*(part.name for part in parts), by=flattened)
    parts.append(Vector("flattened", "Give the flattened vector.", vector, mistakes=wrong, follows=follows, weight=2))
    solution.append(f"Flattening {order_text(len(maps))} gives ${vec(vector)}$.")
    if given.dense:
        parts.append(given.dense.part(vector, wrong, [f"Unit {unit + 1}" for unit in range(len(given.dense.weights))]))
        solution.append(given.dense.working(vector))
    bias = f"The biases are ${vec(given.biases)}$." if any(given.biases) else "There is no bias."
    return Question(
        "The image goes through these steps.\n\n"
        f"1. {'Each' if several else 'The'} kernel slides over the image, not flipped, with "
        f"{settings_text(given.stride, given.padding)}. {bias}\n"
        f"2. {'Each' if several else 'The'} feature map goes through a ReLU, and then through {given.pool.text()}.\n"
        f"3. The result is flattened into a vector, {order_text(len(maps))}."
        + " Kernel 1 gives channel 1." * several
        + (f"\n4. {given.dense.text()}" if given.dense else ""),
        side_by_side(
            matrix(given.image, caption="Image", pixels=True),
            *(
                matrix(kernel, caption="Kernel" + f" {number}" * several, pixels=True)
                for number, kernel in enumerate(given.kernels, 1)
            ),
            *([matrix(given.dense.weights, "W")] if given.dense else []),
        ),
        parts=parts,
        solution=solution,
        answers={"feature_maps": maps, "pooled": pooled},
        flaws={
            "The ReLU has nothing to clip.": any(min(flatten(each)) >= 0 for each in maps),
            "A pooled map is the same everywhere.": any(len(set(flatten(each))) < 2 for each in pooled),
        },
        room=9,
    )
