"""A class's marks, as reports, gradebooks and programs read them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from string import digits
from typing import Literal, cast

from msgspec import Struct

from quizgen.marking.corrections import Correction
from quizgen.marking.judging import WAITING, Outcome
from quizgen.marking.scripts import Entry, Response
from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import plural
from quizgen.questions.posed import Part
from quizgen.quizzes.quiz import Item, Paper, Quiz, Student

Status = Outcome | Literal["awarded", "accepted", "given", "overridden", "void"]
"""An outcome, or else: points by hand, an answer accepted afterwards, full marks for all, an override, a void part."""
Trouble = Literal["unreadable", "referred", "written", "conflict"]


class PartMark(Struct, frozen=True, gc=False):
    """`label` is the one on this paper. While the part waits, `points` is what it has earned so far."""

    label: str
    part: Part
    response: Response
    status: Status
    points: Decimal
    out_of: Decimal
    diagnoses: tuple[str, ...] = ()
    note: str = ""

    @property
    def answer(self) -> str:
        return self.response.answer.text if self.response.answer else ""

    @property
    def entry(self) -> Entry | None:
        """The one that counts."""
        return self.response.award or self.response.answer

    @property
    def waiting(self) -> bool:
        return self.status in WAITING


class QuestionMark(Struct, frozen=True, gc=False):
    """`number` is the one on this paper. `item` has the corrected keys, if there are any."""

    number: int
    item: Item
    parts: tuple[PartMark, ...]
    points: Decimal
    out_of: Decimal

    @property
    def waiting(self) -> bool:
        return any(part.waiting for part in self.parts)


class PaperMarks(Struct, frozen=True):
    """One student's marks. `waiting` counts the parts that a person must look at before `score` is final."""

    paper: Paper
    student: Student | None
    sitter: str
    questions: tuple[QuestionMark, ...]
    score: Decimal
    out_of: Decimal
    waiting: int

    @property
    def code(self) -> str:
        return self.paper.code

    @property
    def parts(self) -> Iterator[PartMark]:
        return (part for question in self.questions for part in question.parts)


class Problem(Struct, frozen=True):
    """Something for a person. `where` names the file, row and column, or else the paper and part.

    `source` is where the entry came from, and `cause` is the part of the `message` that many problems share.
    """

    kind: Trouble
    paper: str
    student: Student | None
    slot: str
    label: str
    answer: str
    out_of: Decimal
    where: str
    message: str
    source: str
    cause: str


class PartScore(Struct, frozen=True, gc=False):
    label: str
    status: Status
    points: Decimal
    out_of: Decimal
    diagnoses: tuple[str, ...]


class Tally(Struct, frozen=True):
    """One student's marks without their questions, which take nearly all the memory of a class."""

    code: str
    version: int
    student: Student | None
    score: Decimal
    out_of: Decimal
    waiting: int
    parts: list[PartScore]
    problems: list[Problem]
    unentered: set[tuple[str, str]]


def tally(marks: PaperMarks) -> Tally:
    parts = [PartScore(part.label, part.status, part.points, part.out_of, part.diagnoses) for part in marks.parts]
    totals = marks.score, marks.out_of, marks.waiting
    return Tally(marks.code, marks.paper.version, marks.student, *totals, parts, [*_problems(marks)], _unentered(marks))


@dataclass(frozen=True)
class ClassMarks:
    """`papers` are those with responses, in the order of the class list. The rest are `absent`, and have no score."""

    quiz: Quiz
    papers: list[PaperMarks]
    absent: list[Paper]
    corrections: list[Correction]

    @property
    def problems(self) -> list[Problem]:
        return [problem for marks in self.papers for problem in _problems(marks)]

    @property
    def pending(self) -> list[Problem]:
        """The written answers that wait for their points."""
        return [problem for problem in self.problems if problem.kind == "written"]

    def cautions(self) -> list[str]:
        """Why the scores may not be final."""
        conflict = Counter(problem.kind == "conflict" for problem in self.problems)
        see = f"'quizgen mark {self.quiz.code}' lists them."
        waiting = f"Still waiting for a person: {plural(conflict[False], 'answer')}. {see}"
        disputed = f"Two sources disagree on {plural(conflict[True], 'entry', 'entries')}, and the first counts. {see}"
        unentered = unentered_notice(self.quiz, list(map(_unentered, self.papers)))
        return [waiting] * bool(conflict[False]) + [disputed] * bool(conflict[True]) + unentered


def unentered_notice(quiz: Quiz, unentered: Sequence[set[tuple[str, str]]]) -> list[str]:
    """Of the parts that are empty on every paper, as when an assistant's file is still to come."""
    empty = sorted(set.intersection(*unentered)) if unentered else []
    labels = [f"{number}{letter}" for number, slot in enumerate(quiz.slots, 1) for id, letter in empty if id == slot.id]
    return [f"Nothing is entered for question {', '.join(labels)}, which so far counts as 0."] if labels else []


def who(code: str, student: Student | None) -> str:
    return f"{student.name} ({code})" if student else code


def is_called(student: Student | None, name: str) -> bool:
    """By their id, name, username or email address."""
    known = (student.id, student.name, *map(student.identifiers.get, ("username", "email"))) if student else ()
    return name.strip().casefold() in {each.casefold() for each in known if each}


def find_student(papers: Sequence[PaperMarks], name: str | None) -> PaperMarks:
    """The one who is called so; without a name, the only one."""
    found = [each for each in papers if name is None or is_called(each.student, name)]
    if not found:
        raise QuizgenError(f"No responses are stored {'for that paper' if name is None else f'from {name[:60]!r}'}.")
    if len(found) > 1:
        raise QuizgenError(f"That fits {len(found)} students. Name one by id, with --student.")
    return found[0]


def _unentered(marks: PaperMarks) -> set[tuple[str, str]]:
    """The slot and letter of each part that has not even a dash."""
    return {
        (question.item.slot, part.label.lstrip(digits))
        for question in marks.questions
        for part in question.parts
        if part.status == "blank" and not part.entry
    }


def quoted(text: str) -> str:
    line = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return f"'{line[:60]}{'…' * (len(line) > 60)}'"


def _problems(marks: PaperMarks) -> Iterator[Problem]:
    for question in marks.questions:
        for part in question.parts:
            if part.status in WAITING or part.response.rivals:
                for kind, entry, message in _findings(part):
                    in_file = entry and entry.row and f"{entry.origin}, column {part.label}"
                    where = in_file or f"Paper {marks.code}, part {part.label}"
                    about = question.item.slot, part.label, entry.text if entry else "", part.out_of
                    source, cause = (
                        entry.source if entry else "",
                        "two entries disagree" if kind == "conflict" else part.note,
                    )
                    yield Problem(kind, marks.code, marks.student, *about, where, message, source, cause)


def _findings(part: PartMark) -> Iterator[tuple[Trouble, Entry | None, str]]:
    entry = part.entry
    for rival in part.response.rivals:
        if entry:
            kept = f"{quoted(entry.text)} from {entry.origin}"
            yield "conflict", rival, f"{quoted(rival.text)} disagrees with {kept}, which was kept."
    if part.waiting:
        yield cast(Trouble, part.status), entry, f"{quoted(entry.text) if entry else 'The answer'} waits: {part.note}."
