"""Giving a quiz online: its links, and opening, closing and releasing it."""

from pathlib import Path

from quizgen.export.interface import Progress, no_progress
from quizgen.jobs.boxes import answer_in
from quizgen.jobs.browsing import Templates, catalogue
from quizgen.jobs.marking import record_responses
from quizgen.jobs.refusals import NotFound, NotNow
from quizgen.marking.merging import places
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import read_code
from quizgen.store import database, online, quizzes
from quizgen.store.online import Link as Link
from quizgen.store.online import State as State

SOURCE = "online"

_MAY_FOLLOW: dict[State, tuple[State | None, ...]] = {
    "open": (None, "ready", "open", "closing", "closed"),
    "closing": ("open", "closing", "closed"),
    "closed": ("closing", "closed"),
    "released": ("closed", "released"),
}
_WHY_NOT: dict[State | None, str] = {
    None: "This quiz has not been opened online.",
    "ready": "This quiz has not been opened yet.",
    "open": "This quiz is open. Close it first.",
    "closing": "This quiz's answers are not all marked yet. Close it again to finish.",
    "closed": "This quiz is closed.",
    "released": "The results are released, so the students have seen the solutions. Make a new quiz for a second sitting.",
}


def links(code: str, *, db: str | Path | None = None) -> list[Link]:
    with database.reading(database.store_path(db)) as connection:
        return online.links(connection, quizzes.quiz_id_of(connection, code))


def make_links(code: str, *, db: str | Path | None = None) -> None:
    """A link for each student who has none. A quiz that was not online becomes ready, and shows no question yet."""
    _move(code, None, db)


def renew_link(paper: str, *, db: str | Path | None = None) -> None:
    """The old link stops working. The answers stay."""
    with database.writing(database.store_path(db)) as connection:
        if not online.change_token(connection, read_code(paper)):
            raise NotFound(f"Paper {read_code(paper)} has no link.")


def open_quiz(code: str, *, db: str | Path | None = None) -> None:
    _move(code, "open", db)


def close_quiz(
    code: str, *, db: str | Path | None = None, templates: Templates = (), progress: Progress = no_progress
) -> list[str]:
    """Take no more answers, and mark those given. If this is interrupted, doing it again finishes it. Returns notices."""
    _move(code, "closing", db)
    known, sitters, notices = catalogue(templates), links(code, db=db), []
    for done, link in enumerate(sitters, 1):
        with database.reading(database.store_path(db)) as connection:
            typed, paper = online.load_answers(connection, link.token), quizzes.load(connection, link.paper).papers[0]
        # A written answer that is empty waits for a person, and a dash says that there is none. Absent is not zero.
        answers = {
            label: answer_in(place.part, typed.get(label, ())) or "-" * bool(typed and place.part.kind == "written")
            for label, place in places(paper).items()
        }
        try:
            notices += record_responses(link.paper, answers, source=SOURCE, db=db, templates=known).notices
        except QuizgenError as error:
            raise QuizgenError(f"{link.student.name}'s answers are kept, but could not be marked. {error}") from None
        progress("Marking", done, len(sitters))
    _move(code, "closed", db)
    return notices


def release_results(code: str, *, db: str | Path | None = None) -> None:
    """Each link now shows its student's marks and worked solutions. This cannot be taken back."""
    _move(code, "released", db)


STEPS = {"ready": make_links, "open": open_quiz, "released": release_results}
"""How a quiz gets to each state but `closed`, which marks every paper and so is long work."""


def _move(code: str, wanted: State | None, db: str | Path | None) -> None:
    with database.writing(database.store_path(db)) as connection:
        quiz_id = quizzes.quiz_id_of(connection, code)
        state = online.state_of(connection, quiz_id)
        if wanted and state not in _MAY_FOLLOW[wanted]:
            raise NotNow(_WHY_NOT[state])
        if wanted in (None, "open"):
            online.enrol(connection, quiz_id)
            if not online.links(connection, quiz_id):
                raise NotNow("Each link belongs to a student, and this quiz names none. Add a roster to it first.")
        online.set_state(connection, quiz_id, wanted or state or "ready")
