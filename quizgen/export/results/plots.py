"""The report's figures."""

from collections import Counter
from math import ceil

from quizgen.marking.statistics import Statistics
from quizgen.questions.blocks import Figure
from quizgen.questions.drawing import GREY, Plot

_SIZE = (190, 125)


def score_histogram(figures: Statistics) -> Figure:
    """By percent, in ten bars. The last one includes full marks."""
    counts = Counter(min(int(10 * score / (figures.out_of or 1) + 1e-9), 9) for score in figures.scores)
    top = max(3, ceil(max(counts.values()) * 1.12))
    # Each bar carries its count, which grid lines would cross.
    plot = Plot((0, 100), (0, top), size=_SIZE, labels=("Score, in percent", "Students"), grid=False)
    for bar, count in counts.items():
        plot.box((10 * bar, 0), (10 * bar + 10, count), fill=GREY, width=0.6)
        plot.text((10 * bar + 5, count), str(count), shift=(0, -5), size=7)
    bars = ", ".join(f"{counts[bar]} from {10 * bar}%" for bar in sorted(counts))
    return plot.figure(f"Students by score, in steps of 10%: {bars}.", "Scores")


def question_chart(figures: Statistics) -> Figure:
    """For each question, a bar for the share of its marks that was earned, and a mark for its discrimination."""
    lowest = min(0.0, *((each.discrimination or 0.1) - 0.1 for each in figures.questions))
    across = (0.4, max(len(figures.questions), 3) + 0.6)
    plot = Plot(across, (lowest, 1), size=_SIZE, labels=("Question", "Share earned (bars), discrimination (dots)"))
    for each in figures.questions:
        if each.facility is not None:
            plot.box((each.number - 0.35, 0), (each.number + 0.35, each.facility), fill=GREY, width=0.4)
        if each.discrimination is not None:
            plot.mark((each.number, each.discrimination))
            if each.flags:
                plot.mark((each.number, each.discrimination), "ring")
    alt = "Each question's share of marks earned, and its discrimination. The table of questions has the figures."
    return plot.figure(alt, "Questions")
