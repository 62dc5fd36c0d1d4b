"""Models with two states and two steps, drawn so that no glance at the tables gives the best path away."""

from collections import defaultdict
from functools import cache
from itertools import product

from quizgen.authoring import Draw
from quizgen.solvers.hmm import Model

# A clue holds when the best path takes the larger of two numbers:
#   i  initial probabilities     r  transitions from its first state     e  emissions of the first observation
#   d  entries of the first step c  transitions into its last state      l  emissions of the last observation
# Most models have nearly all six. These shares, out of 20, come from an integer program that makes the best of the
# guesses from one or two clues, and of their opposites, as poor as it can be. Two guesses stay at one half: the greedy
# path needs d, and where d fails, c and l all but always hold.
SHARES = {"rcl": 3, "ecl": 3, "ercl": 1, "edr": 2, "icl": 3, "idr": 2, "idrc": 2, "iedl": 2, "iedr": 2}

Tenths = tuple[int, int, int, int, int]
"""For state 0, its initial probability. For each state, that of staying. For each, that of its typical observation."""


@cache
def _by_clues() -> dict[str, list[Tenths]]:
    """The models without ties for the observations (0, 1). Some sets of clues are too rare to find by drawing."""
    found = defaultdict(list)
    for start, stay_0, stay_1 in product(range(1, 10), repeat=3):
        if stay_0 in (stay_1, 10 - stay_1):  # reading the table by columns must matter, and so must the first state
            continue
        initial, moves = (start, 10 - start), ((stay_0, 10 - stay_0), (10 - stay_1, stay_1))
        for sign_0, sign_1 in product(range(6, 10), repeat=2):
            entries, emitted = (start * sign_0, (10 - start) * (10 - sign_1)), (10 - sign_0, sign_1)
            paths = sorted([(entries[i] * moves[i][j] * emitted[j], i, j) for i in (0, 1) for j in (0, 1)])
            best, first, last = paths[-1]
            if best == paths[-2][0] or entries[0] == entries[1]:
                continue
            move = moves[first][last]
            clues = "i" * (initial[first] > 5) + "e" * (first == 0) + "d" * (entries[first] > entries[1 - first])
            clues += "r" * (move > 5) + "c" * (move > moves[1 - first][last]) + "l" * (last == 1)
            found[clues].append((start, stay_0, stay_1, sign_0, sign_1))
    return found


def draw_two_steps(draw: Draw) -> tuple[Model, list[int]]:
    """A model in whole tenths, and its observations."""
    clues = draw.pick(*(clues for clues, share in SHARES.items() for _ in range(share)))
    start, stay_0, stay_1, sign_0, sign_1 = draw.pick(*_by_clues()[clues])
    observed = draw.shuffled([0, 1])
    if observed[0]:  # the states change places too
        start, stay_0, stay_1, sign_0, sign_1 = 10 - start, stay_1, stay_0, sign_1, sign_0
    transition = [[stay_0, 10 - stay_0], [10 - stay_1, stay_1]]
    return Model([start, 10 - start], transition, [[sign_0, 10 - sign_0], [10 - sign_1, sign_1]]), observed
