"""What an instructor asks to correct, checked and made into an entry for the log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from string import ascii_lowercase

from quizgen.marking.answers import read_answer
from quizgen.marking.arithmetic import Unreadable
from quizgen.marking.corrections import Action, Correction, in_force
from quizgen.marking.following import Lookup
from quizgen.marking.labels import read_label
from quizgen.marking.marks import PaperMarks
from quizgen.marking.options import picked, picks_of
from quizgen.marking.rekeying import rekeyed
from quizgen.marking.scoring import points_for
from quizgen.marking.typed_picks import NOTHING
from quizgen.questions.errors import QuizgenError
from quizgen.questions.grading import share_points, tidy
from quizgen.questions.posed import ChoicePart, NumericPart, Part, SequencePart, Variant, WrittenPart
from quizgen.quizzes.quiz import Item, Paper, Quiz

MOST_POINTS = 1000


@dataclass(frozen=True)
class Target:
    """A question, or one part of it. `name` is its label as it was asked for, and `heading` names it in the log."""

    slot: str
    part: str
    name: str
    heading: str

    def entry(self, action: Action, does: str, **details: object) -> Correction:
        return Correction(action, f"{self.heading}: {does}", self.slot, self.part, **details)  # type: ignore[arg-type]

    def on(self, papers: Sequence[Paper]) -> Iterator[tuple[Paper, Item]]:
        return ((paper, item) for paper in papers for item in paper.items if item.slot == self.slot)

    def parts(self, item: Item) -> list[Part]:
        return [part for part in item.variant.question.parts if self.part in ("", part.name)]


def find_target(quiz: Quiz, paper: Paper | None, typed: str, concerned: Paper | None = None) -> Target:
    """Numbered as on the paper, if one is given, and otherwise as in the quiz. `concerned` is one student's paper."""
    label = read_label(typed) or "0"
    number, letter = int(label.rstrip(ascii_lowercase)), label.lstrip("0123456789")
    order = [slot.id for slot in quiz.slots]
    if not 1 <= number <= len(order):
        raise QuizgenError(
            f"There is no question '{typed[:20]}'. Name one from 1 to {len(order)}, or a part such as 1a."
        )
    item = paper.items[number - 1] if paper else quiz.papers[0].find(order[number - 1])[1]
    names = {each.lstrip("0"): part.name for each, part, _ in item.labelled(0)}
    if letter and letter not in names:
        parts = f"Its parts are {', '.join(names)}." if len(names) > 1 else "It has no parts."
        raise QuizgenError(f"Question {number} has no part ({letter}). {parts}")
    heading = _heading(quiz, paper or concerned, order.index(item.slot) + 1, letter)
    return Target(item.slot, names[letter] if letter else "", f"{number}{letter}", heading)


def _heading(quiz: Quiz, paper: Paper | None, place: int, letter: str) -> str:
    """With the title, and with both numbers where the paper's is not the quiz's."""
    slot = quiz.slots[place - 1]
    if paper and (printed := paper.find(slot.id)[0]) != place:
        return f"Question {printed}{letter} on paper {paper.code} ({place}{letter} in the quiz), “{slot.title}”"
    return f"Question {place}{letter}, “{slot.title}”"


def read_points(typed: object, lowest: Decimal, highest: Decimal) -> Decimal:
    try:
        points = Decimal(str(typed).replace(",", "."))
        if lowest <= points <= highest and points == round(points, 2):
            return tidy(abs(points))
    except InvalidOperation:
        pass
    raise QuizgenError(f"'{str(typed)[:20]}' should be from {lowest} to {highest} points, with two decimals at most.")


def new_points(target: Target, papers: Sequence[Paper], typed: object) -> Correction:
    points = read_points(typed, Decimal("0.01"), Decimal(MOST_POINTS))
    for _, item in target.on(papers):
        share_points(points, tuple(part.weight for part in target.parts(item)))  # refuses too few to share
    return target.entry("points", f"worth {points}", points=points)


def accepted_answer(target: Target, papers: Sequence[Paper], model: Paper | None, text: str) -> Correction:
    """An answer as typed for the paper `model`. It holds on each paper that asks the same, under that paper's letters."""
    asking = list(target.on(papers))
    item = model.find(target.slot)[1] if model else asking[0][1]
    part, *others = target.parts(item)
    if others or isinstance(part, WrittenPart):
        raise QuizgenError(
            f"Name one part that is not a written answer, such as {target.name.rstrip(ascii_lowercase)}a."
        )
    try:
        reading = read_answer(part, text)
    except Unreadable as why:
        raise QuizgenError(f"'{text[:60]}' cannot be accepted: {why}.") from None
    if isinstance(part, SequencePart) and NOTHING in reading:
        raise QuizgenError(f"'{text[:60]}' cannot be accepted: it has an empty box.")
    if isinstance(part, NumericPart):
        same = [paper.code for paper, other in asking if other.variant.fingerprint == item.variant.fingerprint]
        answers, shown = dict.fromkeys(same, text), text
    else:
        texts = picked(part, reading)
        found = {paper.code: _relettered(texts, part, item.variant, other.variant) for paper, other in asking}
        answers, shown = {code: answer for code, answer in found.items() if answer}, ", ".join(texts)
    if model is None and (len(answers) < len(asking) or len(set(answers.values())) > 1):
        raise QuizgenError(
            "This question differs from paper to paper. Give the code of the paper that this answer is for, "
            "in place of the quiz's; or accept a named mistake on every paper with --accept-mistake."
        )
    where = "every paper" if len(answers) == len(asking) else f"{len(answers)} of {len(asking)} papers"
    return target.entry("accept", f"'{shown}' is accepted too, on {where}", answers=answers)


def _relettered(texts: list[str], part: ChoicePart | SequencePart, model: Variant, other: Variant) -> str:
    """An answer to `part` of `model` as it is typed for `other`. Empty if that asks something else, or lacks the option."""
    theirs = next((each for each in other.question.parts if each.name == part.name), None)
    if not isinstance(theirs, type(part)):
        return ""
    same_words = (other.question.body, theirs.prompt) == (model.question.body, part.prompt)
    if other.fingerprint != model.fingerprint and not (same_words and part.kind == "choice"):
        return ""
    if isinstance(part, SequencePart) and isinstance(theirs, SequencePart) and part.stems:
        texts = [texts[part.stems.index(stem)] for stem in theirs.stems]
    picks = picks_of(theirs, texts)
    return theirs.text(picks) if picks else ""


def accepted_mistake(target: Target, papers: Sequence[Paper], words: str) -> Correction:
    known = sorted(
        {
            diagnosis
            for _, item in target.on(papers)
            for part in target.parts(item)
            for mistake in getattr(part, "mistakes", ())
            for diagnosis in mistake.diagnoses
        }
    )
    found = [each for each in known if each == words] or [each for each in known if words.casefold() in each.casefold()]
    if len(found) != 1:
        listing = "".join(f"\n  {each}" for each in found or known) or " none."
        raise QuizgenError(
            f"'{words[:60]}' should be in exactly one named mistake. Question {target.name} has:{listing}"
        )
    return target.entry("accept", f"the answer of this method is accepted too: {found[0]}", diagnosis=found[0])


def overriding(target: Target, marks: PaperMarks, typed: object) -> Correction:
    question = next(each for each in marks.questions if each.item.slot == target.slot)
    parts = [each for each in question.parts if target.part in ("", each.part.name) and each.out_of]
    if not parts:
        raise QuizgenError(f"Question {target.name} is void, so it has no mark to override.")
    worth = tidy(sum((each.out_of for each in parts), Decimal(0)))
    points = read_points(typed, Decimal(0), worth)
    shares, points_left, worth_left = {}, points, worth
    for each in parts:
        share = points_for(*(Fraction(points_left) / Fraction(worth_left)).as_integer_ratio(), each.out_of)
        shares[each.part.name] = share, each.out_of
        points_left, worth_left = points_left - share, worth_left - each.out_of
    does = f"{points} of {worth} on paper {marks.code}"
    return target.entry("override", does, script=(marks.code, marks.sitter), shares=shares)


def new_keys(target: Target, papers: Sequence[Paper], lookup: Lookup) -> Correction:
    """`papers` have the keys that are now in force."""
    if target.part:
        raise QuizgenError("Keys are recomputed for a whole question, so leave out the part's letter.")
    variants, moved, asking = {}, 0, list(target.on(papers))
    for paper, item in asking:
        lookup(item.variant.template)
        try:
            fresh = rekeyed(item.variant, lookup)
        except QuizgenError as why:
            raise QuizgenError(f"Paper {paper.code}: {why} Use --void or --full-marks.") from None
        if fresh != item.variant:
            variants[paper.code] = fresh
            moved += any(new.key != old.key for new, old in zip(fresh.question.parts, item.variant.question.parts))
    if not variants:
        raise QuizgenError(f"The template of question {target.name} gives the same keys as before. Fix it first.")
    return target.entry(
        "rekey", f"keys recomputed, and they differ on {moved} of {len(asking)} papers", variants=variants
    )


def undoing(log: Sequence[Correction], number: int) -> Correction:
    standing = {each.number: each for each in in_force(log)}
    if number not in standing:
        known = f"In force: {', '.join(map(str, standing))}." if standing else "None is in force."
        raise QuizgenError(f"There is no correction {number} to undo. {known}")
    return Correction("undo", f"Correction {number} is undone", standing[number].slot, undoes=number)
