"""Reprinting or converting what is stored."""

from collections.abc import Sequence
from typing import Unpack

from msgspec.structs import replace

from quizgen.jobs.exporting import Job, Made, Options
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Quiz, Student


def export_quiz(
    code: str, formats: str | Sequence[str] = "pdf", *, large_print: bool = False, **options: Unpack[Options]
) -> Made:
    """Reprint or convert a stored quiz, or one paper of it. No template is needed."""
    code, job = read_code(code), Job(formats, options)

    from quizgen.store import database, marking, quizzes

    with database.reading(database.store_path(job.db)) as connection:
        quiz, log = quizzes.load(connection, code), marking.load_log(connection, code)
        replaced = quizzes.replaced_codes(connection, code)
        one_paper = code != quiz.code
        founders = quizzes.founders_beside(connection, quiz) if one_paper and "pdf" in job.formats else []
    if one_paper:
        job.run.only, job.run.whole_class = frozenset([code]), False
    if successor := quiz.papers[0].replaced_by:
        job.run.notices.append(f"Paper {code} was replaced by {successor}.")
        replaced = []  # its files are wanted, and so may be those of others like it
    if large_print:
        quiz = _enlarged(quiz)
    job.prepare(quiz)
    return job.write(quiz, replaced=replaced, founders=founders, log=log)


def _enlarged(quiz: Quiz) -> Quiz:
    paper, *others = quiz.papers
    if others:
        raise QuizgenError("Large print is for one paper, so give that paper's code. 'quizgen show CODE' lists them.")
    return replace(quiz, papers=(replace(paper, student=replace(paper.student or Student(""), large_print=True)),))
