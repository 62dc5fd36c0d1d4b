"""Writing a stored quiz's files."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from quizgen.export.interface import Progress, Run, check_format, find_format, no_progress
from quizgen.export.names import slug
from quizgen.export.printer import Printer
from quizgen.jobs.output import Output
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.banks import is_varied
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Quiz, Student


@dataclass(frozen=True)
class Made:
    """A stored quiz, the files just written for it, and what the instructor should know."""

    quiz: Quiz
    folder: Path | None
    files: list[Path]
    notices: list[str]

    @property
    def code(self) -> str:
        return self.quiz.code

    @property
    def seed(self) -> str:
        return self.quiz.seed


def checked_formats(formats: str | Sequence[str], run: Run) -> list[str]:
    """Refuse an unknown format before any work is done, and start the printer if it will be needed."""
    names = list(dict.fromkeys(map(check_format, [formats] if isinstance(formats, str) else formats)))
    if "pdf" in names:
        run.printer.warm_up()
    return names


def default_folder(quiz: Quiz) -> Path:
    return Path(f"{slug(quiz.form.title, 'quiz')}-{quiz.code}")


def write_files(
    quiz: Quiz, formats: Sequence[str], output: Output | None, run: Run, replaced: Collection[str] = ()
) -> Made:
    """The quiz is already stored, so whatever stops this, `export` can finish the same papers."""
    if not formats:
        return Made(quiz, None, [], run.notices)
    if is_varied(quiz) and {"pdf", "html"} & set(formats):
        raise QuizgenError(
            f"{quiz.code} is a bank whose versions differ in work, so it is not printed as papers. "
            "Export it to an LMS format or json, or print with 'quizgen make'."
        )
    again = f"The quiz is stored. Print it with: quizgen export {quiz.code} {' '.join(f'--format {name}' for name in formats)}"
    try:
        output = output or Output(default_folder(quiz))
        output.remove_papers(replaced)
        # PDF comes last, so that without Pango the other formats are still written.
        in_order = sorted(formats, key=lambda name: name == "pdf")
        files = [output.write(file) for name in in_order for file in find_format(name)(quiz, run)]
    except QuizgenError as error:
        raise type(error)(f"{error}\n{again}") from None
    except OSError as error:
        raise QuizgenError(f"Printing failed: {error}.\n{again}") from None
    except KeyboardInterrupt as interruption:
        interruption.add_note(again)
        raise
    return Made(quiz, output.folder, files, run.notices + output.notices)


def export_quiz(
    code: str,
    formats: str | Sequence[str] = "pdf",
    *,
    out: str | Path | None = None,
    solutions: bool | None = None,
    large_print: bool = False,
    db: str | Path | None = None,
    printer: Printer | None = None,
    progress: Progress = no_progress,
) -> Made:
    """Reprint or convert a stored quiz, or one paper of it. No template is needed."""
    run = Run(printer or Printer(), progress, solutions)
    code, names = read_code(code), checked_formats(formats, run)

    from quizgen.store import database, marking, quizzes

    with database.reading(database.store_path(db)) as connection:
        quiz = marking.load_rekeyed(connection, code, whole="pdf" in names)
        replaced = set(quizzes.replaced_codes(connection, code))
        if code != quiz.code:
            run.only, run.whole_class = frozenset([code]), False
        if code in replaced:
            quiz = replace(quiz, founders=1, papers=marking.load_rekeyed(connection, code).papers)
            run.notices.append(f"Paper {code} was replaced by {quiz.papers[0].replaced_by}.")
    if large_print:
        if code == quiz.code and len(quiz.papers) > 1:
            raise QuizgenError(
                "Large print is for one paper, so give that paper's code. 'quizgen show CODE' lists them."
            )
        enlarged = (
            replace(each, student=replace(each.student or Student(""), large_print=True)) for each in quiz.papers
        )
        quiz = replace(quiz, papers=tuple(enlarged))
    return write_files(quiz, names, Output(Path(out)) if out else None, run, replaced - {code})
