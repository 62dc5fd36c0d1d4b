"""A stored quiz at a glance, which is quick for a class of any size."""

from dataclasses import dataclass
from pathlib import Path

from quizgen.jobs.refusals import NotFound
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Quiz
from quizgen.store import database, online, outlines, quizzes


@dataclass(frozen=True)
class Outline:
    """`quiz` holds one paper: the one whose code was asked for, or else the first. `papers` have no items."""

    code: str
    quiz: Quiz
    papers: list[Paper]
    online: online.State | None
    sat: bool

    @property
    def paper(self) -> Paper:
        return self.quiz.papers[0]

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
        return Outline(code, quiz, papers, online.state_of(connection, quiz_id), outlines.is_sat(connection, quiz_id))
