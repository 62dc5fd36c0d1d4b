"""From scripts and corrections to marks."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from quizgen.marking.answers import read_answer, read_award
from quizgen.marking.arithmetic import Unreadable
from quizgen.marking.corrections import Correction, in_force, with_new_keys
from quizgen.marking.following import Lookup
from quizgen.marking.judging import Judged, judge, judge_question
from quizgen.marking.marks import PaperMarks, PartMark, QuestionMark, Status
from quizgen.marking.scripts import NO_RESPONSE, Answered, Response, Script
from quizgen.questions.grading import share_points, tidy
from quizgen.questions.numbers import round_half_away
from quizgen.questions.posed import NumericPart, Part, WrittenPart
from quizgen.quizzes.quiz import Item, Paper

ZERO = Decimal(0)


def judge_script(script: Script, paper: Paper, log: Sequence[Correction], lookup: Lookup) -> None:
    """Judge what has not been, and what was referred, since its template may now be at hand."""
    paper, bases = with_new_keys(paper, in_force(log))
    for item in paper.items:
        question, basis = script.questions.get(item.slot), bases.get(item.slot, 0)
        if question is None:
            continue
        before = question.judged.get(basis)
        if before is None or any(each.outcome == "referred" for each in before):
            responses = [question.parts.get(part.name, NO_RESPONSE) for part in item.variant.question.parts]
            texts = [each.answer.text if each.answer else "" for each in responses]
            by_hand = [name for name, each in question.parts.items() if each.award]
            question.judged[basis] = judge_question(item.variant, texts, lookup, by_hand)


def paper_marks(script: Script, paper: Paper, log: Sequence[Correction]) -> PaperMarks:
    """The script has been judged, so no template is needed."""
    corrections = in_force(log)
    paper, bases = with_new_keys(paper, corrections)
    by_slot = defaultdict(list)
    for each in corrections:
        if each.script in (None, script.key):
            by_slot[each.slot].append(each)
    questions, score, out_of, waiting = [], ZERO, ZERO, 0
    for number, item in enumerate(paper.items, 1):
        answered = script.questions.get(item.slot)
        parts = _part_marks(number, item, answered, bases.get(item.slot, 0), by_slot[item.slot], paper.code)
        points = worth = ZERO
        for part in parts:
            points, worth, waiting = points + part.points, worth + part.out_of, waiting + part.waiting
        questions.append(QuestionMark(number, item, parts, _tidy(points), _tidy(worth)))
        score, out_of = score + points, out_of + worth
    return PaperMarks(
        paper, paper.student or script.student, script.sitter, tuple(questions), tidy(score), tidy(out_of), waiting
    )


_tidy = lru_cache(maxsize=4096)(tidy)


@lru_cache(maxsize=4096)
def points_for(earned: int, of: int, out_of: Decimal) -> Decimal:
    """To two places in each part, so that a student who adds them up gets the total shown."""
    return tidy(round_half_away(Fraction(earned, of) * Fraction(out_of), 2))


def _part_marks(
    number: int, item: Item, answered: Answered | None, basis: int, corrections: Sequence[Correction], code: str
) -> tuple[PartMark, ...]:
    parts = item.variant.question.parts
    verdicts = answered.judged[basis] if answered else [judge(part, "")[0] for part in parts]
    marks = []
    for (label, part, printed), judged, out_of in zip(item.labelled(number), verdicts, _worth(item, corrections)):
        response = answered.parts.get(part.name, NO_RESPONSE) if answered else NO_RESPONSE
        status: Status = judged.outcome
        share, note = (judged.earned, judged.of), judged.note
        if response.award:
            try:
                credit = read_award(response.award.text, printed) / Fraction(printed)
                status, share, note = "awarded", credit.as_integer_ratio(), ""
            except Unreadable as why:
                status, share, note = "unreadable", (0, 1), str(why)
        for each in corrections:
            if each.part not in ("", part.name) or status == "void":
                continue
            if each.action == "void":
                status, share, note, out_of = "void", (0, 1), "", ZERO
            elif each.action == "full":
                status, share, note = "given", (1, 1), ""
            elif part.name in each.shares:
                given, of = map(Fraction, each.shares[part.name])
                status, share, note = "overridden", (given / of).as_integer_ratio(), ""
            elif status != "overridden" and share != (1, 1) and _accepts(each, code, part, response, judged):
                status, share, note = "accepted", (1, 1), ""
        diagnoses = judged.diagnoses if status not in ("accepted", "given", "void") and share != (1, 1) else ()
        marks.append(PartMark(label, part, response, status, points_for(*share, out_of), out_of, diagnoses, note))
    return tuple(marks)


def _worth(item: Item, corrections: Sequence[Correction]) -> Sequence[Decimal]:
    worth, parts = item.part_points, item.variant.question.parts
    for each in corrections:
        if each.points is not None and each.part:
            worth = tuple(each.points if part.name == each.part else old for part, old in zip(parts, worth))
        elif each.points is not None:
            worth = share_points(each.points, tuple(part.weight for part in parts))
    return worth


def _accepts(correction: Correction, code: str, part: Part, response: Response, judged: Judged) -> bool:
    if correction.diagnosis:
        return correction.diagnosis in judged.diagnoses
    if isinstance(part, WrittenPart) or response.answer is None or code not in correction.answers:
        return False
    try:
        accepted, given = read_answer(part, correction.answers[code]), read_answer(part, response.answer.text)
    except Unreadable:
        return False
    if not (isinstance(part, NumericPart) and isinstance(given, list) and isinstance(accepted, list)):
        return given == accepted
    return all(
        mine == theirs if mine is None or theirs is None else abs(Fraction(mine) - Fraction(theirs)) <= slack
        for mine, theirs, slack in zip(given, accepted, part.tolerance)
    )
