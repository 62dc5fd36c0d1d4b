"""The logical function that a threshold neuron computes."""

from fractions import Fraction

from question_bank._rows import Row, draw_weights, row_text, weighted_sum
from question_bank.neuron._formulas import FORMULAS
from quizgen.authoring import (
    Choices,
    Draw,
    Exact,
    ExactVector,
    Field,
    Follows,
    Givens,
    Question,
    Vector,
    num,
    table,
    template,
    vec,
)
from quizgen.solvers.networks import binary_nets

NEVER = "none of them"
GATES = {(0, 0, 0, 1): "AND", (0, 1, 1, 1): "OR", (1, 1, 1, 0): "NAND", (1, 0, 0, 0): "NOR", (1, 0): "NOT"}
AT_ZERO = "Gave the output 0 for a net input of exactly 0."


class Gate(Givens):
    w: ExactVector = Field(max_length=4)
    b: Exact


def draw_gate(draw: Draw) -> Gate:
    w = draw_weights(draw, draw.by_difficulty(2, 2, 3), draw.by_difficulty(7, 5, 4))
    if draw.difficulty == "easy":
        w = [abs(each) for each in w]
    sums = sorted({Fraction(net) for net in binary_nets(w, 0).values()})
    cut = draw.integer(1, len(sums) - 1)
    # Above the easy level one pattern lies exactly on the threshold.
    return Gate(w=w, b=-(sums[cut] + sums[cut - 1]) / 2 if draw.difficulty == "easy" else -sums[cut])


@template("neuron/truth-table", title="Truth table of a threshold neuron", draw=draw_gate, formulas=FORMULAS)
def truth_table(given: Gate) -> Question:
    by_pattern = binary_nets(given.w, given.b)
    patterns, nets = [f"${vec(pattern)}$" for pattern in by_pattern], list(by_pattern.values())
    outputs = tuple(int(net >= 0) for net in nets)

    # Over eight boxes, patterns with brackets and commas would touch.
    short = len(given.w) > 2
    headings = ["".join(map(str, pattern)) for pattern in by_pattern] if short else patterns
    note = f". The heading {headings[1]} stands for {patterns[1]}" * short

    def firing(values: Row) -> list[str]:
        return [pattern for pattern, net in zip(patterns, values) if net >= 0] or [NEVER]

    wrong = {
        "Left out the bias.": [net - given.b for net in nets],
        "Subtracted the bias.": [net - 2 * given.b for net in nets],
        "Matched the weights to the inputs in reverse order.": list(binary_nets(given.w[::-1], given.b).values()),
    }
    return Question(
        f"A neuron has weights $w = {row_text(given.w)}$ and bias $b = {num(given.b)}$. Each of its inputs is 0 or 1. "
        r"It outputs 1 when its net input $n \ge 0$, and 0 otherwise.",
        parts=[
            Vector("nets", f"Give the net input for each input pattern{note}.", nets, labels=headings, mistakes=wrong),
            Choices(
                "firing",
                "For which input patterns does the neuron output 1?",
                firing(nets),
                options=[*patterns, NEVER],
                ordered=True,
                mistakes={
                    **{diagnosis: firing(values) for diagnosis, values in wrong.items()},
                    AT_ZERO: firing([net or -1 for net in nets]),
                },
                follows=Follows("nets", by=firing),
            ),
        ],
        solution=[
            table(
                ["Input", r"$n = w \cdot x + b$", "Output"],
                [
                    [f"${vec(x)}$", f"${weighted_sum(given.w, x, given.b)} = {num(net)}$", output]
                    for (x, net), output in zip(by_pattern.items(), outputs)
                ],
            ),
            *([f"The neuron computes the logical {GATES[outputs]}."] if outputs in GATES else []),
        ],
        answers={"outputs": outputs, "firing": [pattern for pattern, output in zip(by_pattern, outputs) if output]},
        flaws={"The bias is 0.": given.b == 0},
        room=3,
    )
