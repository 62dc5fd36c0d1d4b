"""How the class, the questions and the versions did."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, median

from msgspec import Struct

from quizgen.marking.inference import cronbach_alpha, difference_p, pearson, variance
from quizgen.marking.marks import ClassMarks, PaperMarks, QuestionMark
from quizgen.marking.suspicions import FEWEST_IN_A_GROUP, FEWEST_PAPERS, SIGNIFICANT, suspicions
from quizgen.questions.numbers import plural
from quizgen.quizzes.quiz import Slot

ENOUGH_PAPERS = 30


class QuestionFigures(Struct, frozen=True):
    """`facility` is the mean share of its marks. `discrimination` is its correlation with the rest of the paper."""

    number: int
    slot: str
    template: str
    title: str
    out_of: float
    facility: float | None = None
    discrimination: float | None = None
    blank: float | None = None
    flags: tuple[str, ...] = ()
    left_out: str = ""


class VersionFigures(Struct, frozen=True):
    """`gap` is its mean less that of the other versions. `p` allows for the number of versions compared."""

    version: int
    code: str
    students: int
    mean: float
    gap: float
    p: float
    harder: bool


class MistakeCount(Struct, frozen=True):
    question: int
    diagnosis: str
    students: int
    share: float


class Statistics(Struct, frozen=True):
    """`scores` are those of the papers that the figures rest on. `reliability` is Cronbach's alpha."""

    scores: list[float]
    out_of: float
    absent: int
    mean: float
    median: float
    deviation: float | None
    reliability: float | None
    error: float | None
    questions: list[QuestionFigures]
    versions: list[VersionFigures]
    versions_verdict: str
    mistakes: list[MistakeCount]
    cautions: list[str]


def class_statistics(marks: ClassMarks) -> Statistics:
    """Every figure rests on one table of settled marks, so that an answer that waits never counts as a zero."""
    slots, cautions = marks.quiz.slots, marks.cautions()
    rows = [{question.item.slot: question for question in each.questions} for each in marks.papers]
    unsettled = {slot.id: [at for at, row in enumerate(rows) if row[slot.id].waiting] for slot in slots}
    left_out = {slot.id: "void" for slot in slots if not any(row[slot.id].out_of for row in rows)}
    # A question that waits on most papers is left out, and not those papers.
    for id in sorted(unsettled, key=lambda id: -len(unsettled[id])):
        skipped = {at for other, waiting in unsettled.items() if other not in left_out for at in waiting}
        if 2 * len(skipped) <= len(rows):
            break
        left_out.setdefault(id, "not marked yet")
    papers = [each for at, each in enumerate(marks.papers) if at not in skipped or len(left_out) == len(slots)]
    columns = {
        slot.id: [row[slot.id] for at, row in enumerate(rows) if at not in skipped]
        for slot in slots
        if slot.id not in left_out
    }
    points = [[float(each.points) for each in column] for column in columns.values()]
    scores = [round(sum(row), 2) for row in zip(*points)] or [0.0] * len(papers)
    if unmarked := [str(at) for at, slot in enumerate(slots, 1) if left_out.get(slot.id) == "not marked yet"]:
        cautions.append(f"Question {', '.join(unmarked)} is not marked yet, and is in none of these figures.")
    if len(papers) < len(rows):
        cautions.append(f"Left out until they are fully marked: {plural(len(rows) - len(papers), 'paper')}.")
    cautions += _size_caution(len(papers))
    alpha = cronbach_alpha(points) if len(papers) >= FEWEST_PAPERS else None
    deviation = sqrt(variance(scores)) if len(scores) > 1 else None
    versions = _versions(papers, scores)
    return Statistics(
        scores=scores,
        out_of=float(sum(column[0].out_of for column in columns.values())),
        absent=len(marks.absent),
        mean=fmean(scores),
        median=median(scores),
        deviation=deviation,
        reliability=alpha,
        error=deviation * sqrt(max(1 - alpha, 0)) if deviation and alpha is not None and alpha > 0 else None,
        questions=[
            _question(number, slot, columns[slot.id], scores, papers, len(columns))
            if slot.id in columns
            else QuestionFigures(
                number, slot.id, slot.template, slot.title, float(rows[0][slot.id].out_of), left_out=left_out[slot.id]
            )
            for number, slot in enumerate(slots, 1)
        ],
        versions=versions,
        versions_verdict=_versions_verdict(versions, papers),
        mistakes=_mistakes(slots, columns),
        cautions=cautions,
    )


def _size_caution(count: int) -> list[str]:
    if count < FEWEST_PAPERS:
        return [
            f"Too few papers ({count}) to tell discrimination, reliability or a wrong key. That takes {FEWEST_PAPERS}."
        ]
    rough = f"With {count} papers, discrimination and reliability are rough: a correlation may be off by {2 / sqrt(count):.1f}."
    return [rough] * (count < ENOUGH_PAPERS)


def _question(
    number: int,
    slot: Slot,
    column: Sequence[QuestionMark],
    scores: Sequence[float],
    papers: Sequence[PaperMarks],
    questions: int,
) -> QuestionFigures:
    points = [float(each.points) for each in column]
    rest = [round(score - each, 2) for score, each in zip(scores, points)]
    enough = len(column) >= FEWEST_PAPERS
    return QuestionFigures(
        number,
        slot.id,
        slot.template,
        slot.title,
        out_of=float(column[0].out_of),
        facility=sum(points) / float(sum(each.out_of for each in column)),
        discrimination=pearson(points, rest) if enough else None,
        blank=fmean(all(part.status == "blank" for part in each.parts) for each in column),
        flags=tuple(suspicions(column, rest, [each.code for each in papers], questions)) if enough else (),
    )


def _versions(papers: Sequence[PaperMarks], scores: Sequence[float]) -> list[VersionFigures]:
    groups: dict[int, list[int]] = defaultdict(list)
    for at, each in enumerate(papers):
        groups[each.paper.version].append(at)
    large = {
        version: group
        for version, group in groups.items()
        if FEWEST_IN_A_GROUP <= len(group) <= len(papers) - FEWEST_IN_A_GROUP
    }
    figures = []
    for version, group in large.items():
        own = [scores[at] for at in group]
        others = [score for score, each in zip(scores, papers) if each.paper.version != version]
        comparisons = 1 if len(groups) == 2 else len(large)  # Bonferroni's correction
        gap, p = fmean(own) - fmean(others), min(1.0, difference_p(own, others) * comparisons)
        figures.append(
            VersionFigures(version, papers[group[0]].code, len(own), fmean(own), gap, p, gap < 0 and p < SIGNIFICANT)
        )
    return figures


def _versions_verdict(versions: Sequence[VersionFigures], papers: Sequence[PaperMarks]) -> str:
    if harder := [each for each in versions if each.harder]:
        return " ".join(
            f"Version {each.version} ({each.code}) was harder: its {each.students} students scored {-each.gap:.1f} marks "
            "below the others, which is more than chance explains."
            for each in harder
        )
    if versions:
        return "No version was harder than chance explains."
    count = len({each.paper.version for each in papers})
    if count == 1:
        return "There is one version, and so nothing to compare."
    if count == len(papers):
        return (
            "Each student had a version of their own, so a hard version cannot be told from a weak student. "
            "Where several students had the same numbers in a question, those were compared."
        )
    return f"Too few students had each version to compare them. That takes {FEWEST_IN_A_GROUP}."


def _mistakes(slots: Sequence[Slot], columns: dict[str, list[QuestionMark]]) -> list[MistakeCount]:
    """A student counts once for a mistake in a question, however many parts show it."""
    counts = []
    for number, slot in enumerate(slots, 1):
        column = columns.get(slot.id, [])
        made = Counter(name for each in column for name in {name for part in each.parts for name in part.diagnoses})
        counts += [MistakeCount(number, name, count, count / len(column)) for name, count in made.items()]
    return sorted(counts, key=lambda each: (-each.students, each.question, each.diagnosis))
