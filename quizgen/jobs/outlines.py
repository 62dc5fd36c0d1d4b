"""A stored quiz at a glance, which is quick for a class of any size."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from quizgen.jobs.refusals import NotFound
from quizgen.marking.corrections import Correction, with_keys_in_force
from quizgen.marking.errata import Erratum, corrected_total, errata
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Quiz
from quizgen.store import database, marking, online, outlines, quizzes


@dataclass(frozen=True)
class Outline:
    """`quiz` holds one paper: the one whose code was asked for, or else the first, with the keys in force.

    `papers` have no items.
    """

    code: str
    quiz: Quiz
    papers: list[Paper]
    online: online.State | None
    sat: bool
    log: list[Correction]

    @property
    def paper(self) -> Paper:
        return self.quiz.papers[0]

    @property
    def errata(self) -> list[Erratum]:
        return errata(self.paper, self.log)

    @property
    def out_of(self) -> Decimal:
        return corrected_total(self.paper, self.log)

    @property
    def named(self) -> bool:
        return any(paper.student for paper in self.papers)


def outline(code: str, *, db: str | Path | None = None) -> Outline:
    try:
        code = read_code(code)
    except QuizgenError as error:
        raise NotFound(str(error)) from None
    with database.reading(database.store_path(db)) as connection:
        if not outlines.holds(connection, code):
            raise NotFound(f"There is no quiz or paper {code} here. It may have been deleted, or be in another store.")
        quiz_id = quizzes.quiz_id_of(connection, code)
        papers = outlines.class_list(connection, quiz_id)
        quiz = quizzes.load(connection, papers[0].code)
        if code not in (quiz.code, papers[0].code):
            quiz = quizzes.load(connection, code)
        state, sat = online.state_of(connection, quiz_id), outlines.is_sat(connection, quiz_id)
        log = marking.load_log(connection, code)
    return Outline(code, with_keys_in_force(quiz, log), papers, state, sat, log)
