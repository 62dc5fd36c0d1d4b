"""Two convolutions in a row, with and without a ReLU between them."""

from collections.abc import Sequence

from question_bank._sliding import draw_balanced, written_out
from quizgen.authoring import AnyPart, Draw, ExactVector, Follows, Givens, Question, Vector, factor, template, vec
from quizgen.solvers.algebra import Rational
from quizgen.solvers.convolution import Correlation, correlate, merged_kernel
from quizgen.solvers.maps import relu, unsigned

NO_RELU = "Skipped the ReLU."


class Stack(Givens):
    signal: ExactVector
    first: ExactVector
    second: ExactVector
    merge: bool = True


def draw_stack(draw: Draw) -> Stack:
    size = draw.by_difficulty(2, 2, 3)
    return Stack(
        signal=draw.vector(size + 3, 0, 6),
        first=draw_balanced(draw, 1, size, 3)[0],
        second=draw.shuffled(draw.vector(1, 1, 3) + draw.pick(draw.vector(1, -3, -1), draw.vector(1, 1, 3))),
        merge=draw.difficulty != "easy",
    )


def working(result: Correlation) -> str:
    return "".join(f"\n- ${written_out(result, 0, index)}$" for index in range(len(result.values[0])))


@template("cnn-forward/stacked", title="Two convolutions, with and without a ReLU", draw=draw_stack)
def stacked(given: Stack) -> Question:
    def second(values: Sequence[Rational], kernel: Sequence[Rational] = given.second) -> list[Rational]:
        return correlate([values], [kernel]).values[0]

    one = correlate([given.signal], [given.first])
    hidden = relu(one.values)[0]
    two = correlate([hidden], [given.second])
    wrong = {
        NO_RELU: one.values[0],
        "Took absolute values in place of the ReLU.": unsigned(one.values)[0],
        "Flipped the first kernel.": relu(correlate([given.signal], [given.first[::-1]]).values)[0],
    }
    late = {
        "Applied a ReLU to the output too.": relu(two.values)[0],
        "Flipped the second kernel.": second(hidden, given.second[::-1]),
    }
    parts: list[AnyPart] = [
        Vector("hidden", "Compute the values after the ReLU.", hidden, mistakes=wrong, weight=2),
        Vector(
            "output",
            "Compute the output of the second convolution.",
            two.values[0],
            mistakes={diagnosis: second(values) for diagnosis, values in wrong.items()} | late,
            follows=Follows("hidden", by=second),
            weight=2,
        ),
    ]
    solution = [
        f"First convolution:\n{working(one)}",
        f"The ReLU, $\\max(0, x)$, gives ${vec(hidden)}$.",
        f"Second convolution:\n{working(two)}",
    ]
    if given.merge:
        merged, gap = merged_kernel(given.first, given.second), len(given.second) - 1
        mistakes = {
            "Slid one kernel over the other without reversing it.": merged_kernel(given.first, given.second[::-1]),
            "Wrote the merged kernel in reverse.": merged[::-1],
            "Added the shifted copies of the first kernel without weighting them.": merged_kernel(
                given.first, [1] * (gap + 1)
            ),
        }
        prompt = "Without the ReLU, the two convolutions act as a single one on every signal. Give its kernel."
        parts.append(Vector("merged", prompt, merged, mistakes=mistakes, weight=2))
        copies = (
            rf"{factor(w)} \cdot {vec([*[0] * at, *given.first, *[0] * (gap - at)])}"
            for at, w in enumerate(given.second)
        )
        solution.append(
            f"Without the ReLU, each weight of the second kernel scales a shifted copy of the first: "
            f"${' + '.join(copies)} = {vec(merged)}$. "
            "Two linear layers can do no more than one; it is the ReLU that makes the depth count."
        )
    return Question(
        f"The one-dimensional signal ${vec(given.signal)}$ goes through a convolution with the kernel "
        f"${vec(given.first)}$, then a ReLU, "
        f"and then a convolution with the kernel ${vec(given.second)}$. Both have stride 1, no padding and no bias. "
        f"Kernels are not flipped.",
        parts=parts,
        solution=solution,
        final="output",
        flaws={"The ReLU leaves fewer than two values.": sum(map(bool, hidden)) < 2},
        must_catch=[NO_RELU],
        room=5,
    )
