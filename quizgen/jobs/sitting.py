"""A quiz taken online, as one student's link reaches it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.jobs.boxes import doubt, keyless
from quizgen.jobs.marking import marks
from quizgen.jobs.refusals import NotFound, NotNow, Refusal
from quizgen.marking.marks import PaperMarks
from quizgen.questions.posed import Part
from quizgen.quizzes.quiz import Form, Item, Student
from quizgen.store import database, online, quizzes

if TYPE_CHECKING:
    from sqlalchemy import Connection

Boxes = Mapping[str, Sequence[str]]
"""What is in each part's boxes, by the part's label."""

_NO_SUCH_LINK = "This link leads to no quiz. Check that you copied all of it, or ask your instructor for a new one."
_PAPERS_REMEMBERED = 5_000


@dataclass(frozen=True)
class Sitting:
    """All that a student may know at this moment.

    There are `items` only while the quiz is open, and they hold no key. There are `marks` only once they are released.
    """

    state: online.State
    form: Form
    student: Student
    items: Sequence[Item]
    sections: Sequence[int]
    formulas: Sequence[tuple[str, str]]
    answers: Boxes
    doubts: Mapping[str, str]
    marks: PaperMarks | None


def sitting(token: str, *, db: str | Path | None = None) -> Sitting:
    with database.reading(database.store_path(db)) as connection:
        code, state = _found(connection, token)
        quiz, typed = quizzes.load(connection, code), online.load_answers(connection, token)
    paper, section_of = quiz.papers[0], {slot.id: slot.section for slot in quiz.slots}
    assert paper.student  # erasing a student takes their link too
    items = list(map(keyless, paper.items)) if state == "open" else []
    result = next(iter(marks(code, db=db).papers), None) if state == "released" else None
    sections = [section_of[item.slot] for item in paper.items]
    doubts = _doubts(_parts(items), typed) if items else {}
    formulas = sorted({entry for slot in quiz.slots for entry in slot.formulas.items() if quiz.form.formula_sheet})
    return Sitting(state, quiz.form, paper.student, items, sections, formulas, typed, doubts, result)


class Answering:
    """Stores students' answers, many in one transaction, so that a whole hall shares each wait for the disk."""

    def __init__(self, db: str | Path | None = None) -> None:
        self._path = database.store_path(db)
        self._papers: dict[str, dict[str, Part]] = {}

    def save(self, saves: Sequence[tuple[str, Boxes]]) -> list[dict[str, str] | Refusal]:
        """For each link and its answers: why it was refused, or else the answers that were stored but cannot be read.

        The state is read in the transaction that writes, so no answer is acknowledged that closing could miss.
        """
        results: list[dict[str, str] | Refusal] = []
        with database.writing(self._path) as connection:
            for token, typed in saves:
                try:
                    results.append(self._save(connection, token, typed))
                except Refusal as refusal:
                    results.append(refusal)
        return results

    def _save(self, connection: "Connection", token: str, typed: Boxes) -> dict[str, str]:
        code, state = _found(connection, token)
        if state != "open":
            raise NotNow("This quiz is not open, so your last change was not saved.")
        if code not in self._papers:
            if len(self._papers) >= _PAPERS_REMEMBERED:
                self._papers.clear()
            self._papers[code] = _parts(list(map(keyless, quizzes.load(connection, code).papers[0].items)))
        if not typed.keys() <= self._papers[code].keys():
            raise Refusal("Your paper has no such question. Reload the page.")
        doubts = _doubts(self._papers[code], typed)
        online.save_answers(connection, token, typed)
        return doubts


def _found(connection: "Connection", token: str) -> tuple[str, online.State]:
    if found := online.find(connection, token):
        return found
    raise NotFound(_NO_SUCH_LINK)


def _parts(items: Sequence[Item]) -> dict[str, Part]:
    return {label: part for number, item in enumerate(items, 1) for label, part, _ in item.labelled(number)}


def _doubts(parts: Mapping[str, Part], typed: Boxes) -> dict[str, str]:
    return {label: why for label, boxes in typed.items() if (why := doubt(parts[label], boxes))}
