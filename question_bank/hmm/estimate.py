"""Transition probabilities from clips whose states are labelled."""

from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import Annotated

from question_bank.hmm._model import STORIES, indices, transition_cells
from quizgen.authoring import (
    Cosmetic,
    Count,
    Draw,
    Field,
    Follows,
    Givens,
    Grid,
    Name,
    Question,
    num,
    side_by_side,
    table,
    template,
)
from quizgen.solvers.algebra import transpose
from quizgen.solvers.hmm import MOST_STATES, row_shares, transition_counts

FORMULA = r"A_{ij} = n_{ij} / \sum_k n_{ik}"
SWAPPED = "Swapped the 'from' and 'to' states."


class Clips(Givens):
    states: Cosmetic[list[Name]] = Field(min_length=2, max_length=MOST_STATES)
    sequences: Cosmetic[list[Annotated[list[Name], Field(min_length=2, max_length=200)]]] = Field(
        min_length=1, max_length=20
    )
    smoothing: Count = 0
    subject: Cosmetic[Name] = "a scene"


def draw_clips(draw: Draw) -> Clips:
    subject, states, _ = draw.pick(*STORIES[draw.by_difficulty(2, 2, 3)])
    lengths = draw.by_difficulty([12], [7, 7], [7, 7])
    sequences = [[draw.pick(*states) for _ in range(length)] for length in lengths]
    return Clips(states=states, sequences=sequences, smoothing=draw.by_difficulty(0, 0, 1), subject=subject)


@template(
    "hmm/estimate",
    title="Estimating transition probabilities",
    draw=draw_clips,
    formulas={"Transitions from counts": FORMULA},
)
def estimate(given: Clips) -> Question:
    states, added, size = given.states, given.smoothing, len(given.states)
    sequences = [indices(sequence, states, "states") for sequence in given.sequences]
    counts = transition_counts(sequences, size)
    shares = row_shares(counts, added)
    totals = [sum(row) + added * size for row in counts]
    wrong = {
        SWAPPED: transpose(counts),
        "Counted a transition from the end of one sequence into the next.": transition_counts(
            [[state for each in sequences for state in each]], size
        ),
        "Missed the last transition of a sequence.": transition_counts([each[:-1] for each in sequences], size),
        "Counted a transition from the last frame back to the first.": transition_counts(
            [each + each[:1] for each in sequences], size
        ),
    }
    rows, columns = [f"from {state}" for state in states], [f"to {state}" for state in states]
    method = f"after adding {added} to every count" if added else "by relative frequency, without smoothing"
    worked = [[f"${count + added} / {total}$" for count in row] for row, total in zip(counts, totals)]
    return Question(
        f"The state of {given.subject} has been labelled frame by frame{', in separate sequences' * (len(sequences) > 1)}.",
        "\n".join(f"- Sequence {number}: {', '.join(each)}" for number, each in enumerate(given.sequences, 1))
        if len(sequences) > 1
        else f"In order, the labels are: {', '.join(given.sequences[0])}.",
        parts=[
            Grid(
                "counts",
                "Count the transitions between consecutive frames. Staying in a state is a transition too.",
                counts,
                row_labels=rows,
                column_labels=columns,
                within=(0, None),
                mistakes=wrong,
            ),
            Grid(
                "transition",
                f"Estimate the transition probabilities {method}. There is no end state.",
                shares,
                row_labels=rows,
                column_labels=columns,
                places=2,
                proportion=True,
                mistakes={
                    **{diagnosis: partial(row_shares, other, added) for diagnosis, other in wrong.items()},
                    "Divided by the number of all transitions.": [
                        [Fraction(n + added, sum(totals)) for n in row] for row in counts
                    ],
                    "Made the columns sum to 1, and not the rows.": lambda: transpose(
                        row_shares(transpose(counts), added)
                    ),
                    "Left out the smoothing.": lambda: row_shares(counts),
                },
                follows=Follows("counts", by=lambda own: row_shares(own, added)),
                weight=2,
            ),
        ],
        solution=[
            "Each pair of neighbouring frames in a sequence is one transition. "
            + (f"Add {added} to each count, then divide" if added else "Divide each count")
            + f" by the total of its row ({', '.join(map(num, totals))}), so that every row sums to 1.",
            side_by_side(
                table(*transition_cells(states, counts), caption="Counts"),
                table(*transition_cells(states, worked), caption="Probabilities"),
            ),
        ],
        flaws={
            "A state is hardly ever visited.": min(map(sum, counts)) < 2,
            "A long run is easy to miscount.": any(
                len(list(run)) > 4 for each in sequences for _, run in groupby(each)
            ),
        },
        room=3,
    )
