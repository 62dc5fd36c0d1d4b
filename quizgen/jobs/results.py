"""The sheet to fill in, the report, feedback sheets and gradebooks.

A function whose name ends in `_file` returns the content, and the others write it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from quizgen.export.interface import File, Progress, Run, no_progress
from quizgen.export.printer import Printer
from quizgen.export.results.documents import PAGE_FORMATS, feedback_documents, report_document
from quizgen.export.results.gradebooks import GRADEBOOKS, gradebook_document
from quizgen.export.results.responses import responses_sheet
from quizgen.jobs.exporting import Made, default_folder
from quizgen.jobs.marking import load_book, marks_of
from quizgen.jobs.output import Output
from quizgen.marking.marks import ClassMarks, find_student
from quizgen.marking.statistics import Statistics, class_statistics
from quizgen.questions.errors import QuizgenError, suggestion
from quizgen.quizzes.codes import read_code


@dataclass(frozen=True)
class Reported(Made):
    statistics: Statistics


def responses_file(code: str, format: str = "xlsx", *, db: str | Path | None = None) -> File:
    """The sheet to fill in, as `csv` or `xlsx`, with the responses that are stored so far."""
    (format,) = _checked(format, ("csv", "xlsx"))
    marks = marks_of(load_book(code, db))
    return File(f"keys/responses-{marks.quiz.code}.{format}", responses_sheet(marks, format))


def responses(code: str, out: str | Path | None = None, *, db: str | Path | None = None) -> Path:
    """Write the sheet to fill in. It never replaces a file, which may hold hours of typing."""
    path = Path(out or f"responses-{read_code(code)}.xlsx").expanduser()
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise QuizgenError(f"{path} should end in .xlsx or .csv, to say which kind of sheet to write.")
    content = responses_file(code, path.suffix[1:], db=db).content
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            with path.open("xb") as file:
                file.write(content)
        elif path.stat().st_size != len(content) or path.read_bytes() != content:
            raise QuizgenError(
                f"{path} exists and may hold typed answers, so it was left alone. Name another with --out."
            )
    except OSError as error:
        raise QuizgenError(f"Cannot write {path}: {error.strerror}. Name another file with --out.") from None
    return path


def statistics(code: str, *, db: str | Path | None = None) -> Statistics:
    """The report's figures."""
    return class_statistics(_marked(code, db))


def report_file(
    code: str, format: str = "html", *, db: str | Path | None = None, printer: Printer | None = None
) -> File:
    (format,), marks = _checked(format, PAGE_FORMATS), _marked(code, db)
    return report_document(marks, class_statistics(marks), format, Run(printer or Printer()))


def report(
    code: str,
    formats: str | Sequence[str] = PAGE_FORMATS,
    *,
    out: str | Path | None = None,
    db: str | Path | None = None,
    printer: Printer | None = None,
) -> Reported:
    """Write the report on a quiz's results, as `html`, `pdf` or both."""
    names, marks = _checked(formats, PAGE_FORMATS), _marked(code, db)
    figures = class_statistics(marks)
    run = Run(printer or Printer(), notices=list(figures.cautions))
    made = _write(marks, (report_document(marks, figures, name, run) for name in names), out, run)
    return Reported(made.quiz, made.folder, made.files, made.notices, figures)


def feedback(
    code: str,
    formats: str | Sequence[str] = "pdf",
    *,
    student: str | None = None,
    out: str | Path | None = None,
    db: str | Path | None = None,
    printer: Printer | None = None,
    progress: Progress = no_progress,
) -> Made:
    """Write a feedback sheet for each student of a quiz, or of one paper."""
    names, marks = _checked(formats, PAGE_FORMATS), _marked(code, db, whole=False)
    if student is not None:
        marks = ClassMarks(marks.quiz, [find_student(marks.papers, student)], [], marks.corrections)
    run = Run(printer or Printer(), progress, notices=marks.cautions())
    return _write(marks, (file for name in names for file in feedback_documents(marks, name, run)), out, run)


def gradebook(
    code: str,
    formats: str | Sequence[str] = "xlsx",
    *,
    column: str | None = None,
    out: str | Path | None = None,
    db: str | Path | None = None,
) -> Made:
    """Write the scores as `xlsx`, or for `canvas`, `moodle`, `blackboard` or `brightspace`.

    `column` heads the scores in an LMS file, in place of the quiz's title.
    """
    names, marks = _checked(formats, GRADEBOOKS), _marked(code, db)
    run = Run(notices=marks.cautions())
    return _write(marks, [gradebook_document(marks, name, column, run.notices) for name in names], out, run)


def _checked(formats: str | Sequence[str], known: Sequence[str]) -> list[str]:
    """In the order of `known`, which has PDF last, so that without Pango the rest are still written."""
    names = {name.strip().lower() for name in ([formats] if isinstance(formats, str) else formats)}
    for name in names - set(known):
        raise QuizgenError(
            f"There is no format '{name}' for this.{suggestion(name, known)} The formats are: {', '.join(known)}."
        )
    return [name for name in known if name in names]


def _marked(code: str, db: str | Path | None, *, whole: bool = True) -> ClassMarks:
    marks = marks_of(load_book(code, db, whole=whole))
    if not marks.papers:
        raise QuizgenError(
            f"No responses to {read_code(code)} are stored yet. Start with: quizgen responses {marks.quiz.code}"
        )
    return marks


def _write(marks: ClassMarks, files: Iterable[File], out: str | Path | None, run: Run) -> Made:
    output = Output(Path(out) if out else default_folder(marks.quiz))
    paths = [output.write(file) for file in files]
    return Made(marks.quiz, output.folder, paths, run.notices + output.notices)
