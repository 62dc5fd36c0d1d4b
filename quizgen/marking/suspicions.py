"""Signs in a class's marks that a question's key is wrong, or that some of its numbers were harder."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from string import ascii_lowercase

from quizgen.marking.inference import correlation_p, difference_p, pearson, residuals
from quizgen.marking.judging import judge
from quizgen.marking.marks import PartMark, QuestionMark
from quizgen.marking.options import picked
from quizgen.questions.posed import ChoicePart

FEWEST_PAPERS = 10
FEWEST_IN_A_GROUP = 5
SIGNIFICANT = 0.05
HARDLY_ANYBODY = 0.1
WIDE_GAP = 0.3
BACKWARDS = -0.2
"""In a large class, a correlation nearer to zero than this is significant by chance in one part or another."""

_BY_THE_KEY = ("right", "partial", "wrong", "followed", "accepted")
_CHECK = "Check the key"


def suspicions(
    column: Sequence[QuestionMark], rest: Sequence[float], codes: Sequence[str], questions: int
) -> Iterator[str]:
    """`column` is one question on every paper, and `rest` those students' scores on the other `questions`."""
    names = [each.part.name for each in column[0].parts]
    for letter, name in zip(ascii_lowercase, names):
        # Empty answers and marks given by hand say nothing about the key.
        tried = [
            (score, part, question.item.variant.fingerprint)
            for score, question in zip(rest, column)
            for part in question.parts
            if part.part.name == name and part.status in _BY_THE_KEY
        ]
        if len(tried) >= FEWEST_PAPERS and (sign := _wrong_key(sorted(tried, key=lambda each: -each[0]))):
            yield f"{_CHECK}{f' of ({letter})' * (len(names) > 1)}: {sign}"
    yield from _harder_numbers(column, rest, codes, questions)


def _wrong_key(tried: Sequence[tuple[float, PartMark, str]]) -> str:
    """`tried` starts with the student who did best on the rest."""
    count, right = len(tried), sum(part.points == part.out_of for _, part, _ in tried)
    best = tried[: max(FEWEST_IN_A_GROUP, count // 4)]
    agreed = Counter(
        name for _, part, variant in best if part.points < part.out_of for name in _wrong_answer(part, variant)
    )
    (_, what), times = agreed.most_common(1)[0] if agreed else (("", ""), 0)
    best_right = sum(part.points == part.out_of for _, part, _ in best)
    if 2 * times > len(best) and times >= max(3 * best_right, FEWEST_IN_A_GROUP - 1):
        return f"{times} of the {len(best)} strongest students gave the same other answer ({what})."
    if right <= HARDLY_ANYBODY * count and best_right <= HARDLY_ANYBODY * len(best):
        return f"only {right} of the {count} students who answered agree with it."
    r = pearson([float(part.points / part.out_of) for _, part, _ in tried], [score for score, _, _ in tried])
    if r is not None and r <= BACKWARDS and correlation_p(r, count) < SIGNIFICANT:
        return f"stronger students did worse on it than weaker ones (correlation −{-r:.2f})."
    return ""


def _wrong_answer(mark: PartMark, variant: str) -> list[tuple[str, str]]:
    """What makes two students' wrong answers the same one, though their numbers or letters differ."""
    if mark.diagnoses:
        return [("", name.removesuffix(".")) for name in mark.diagnoses]
    reading = judge(mark.part, mark.answer)[1] or ()
    if isinstance(mark.part, ChoicePart):
        return [("", ", ".join(sorted(picked(mark.part, reading))))]
    return [(f"{variant} {[cell if cell is None else float(cell) for cell in reading]}", "not a named mistake")]


def _harder_numbers(
    column: Sequence[QuestionMark], rest: Sequence[float], codes: Sequence[str], questions: int
) -> Iterator[str]:
    """Compare the students who had one variant with the others, allowing for how they did on the rest."""
    groups: dict[str, set[int]] = defaultdict(set)
    for at, each in enumerate(column):
        groups[each.item.variant.fingerprint].add(at)
    large = [group for group in groups.values() if FEWEST_IN_A_GROUP <= len(group) <= len(column) - FEWEST_IN_A_GROUP]
    shares = [float(each.points / each.out_of) if each.out_of else 0.0 for each in column]
    surprises = residuals(rest, shares)
    for group in large:
        outside = [at for at in range(len(column)) if at not in group]
        own, others = ([surprises[at] for at in some] for some in (group, outside))
        if fmean(others) - fmean(own) >= WIDE_GAP and difference_p(own, others) * len(large) * questions < SIGNIFICANT:
            mine, theirs = (fmean(shares[at] for at in some) for some in (group, outside))
            yield (
                f"{_CHECK} on paper {codes[min(group)]}: the {len(group)} students who had that variant earned "
                f"{mine:.0%} of the marks, and the others {theirs:.0%}."
            )
