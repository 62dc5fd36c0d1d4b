"""The report and the feedback sheets as files. All go to `keys/`, since none may be handed to the whole class."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from quizgen.export.interface import File, Run
from quizgen.export.pages.bundle import paper_name
from quizgen.export.pages.content import SCREEN
from quizgen.export.pages.fonts import missing_fonts
from quizgen.export.pages.merging import Stack
from quizgen.export.pages.sheet import standalone
from quizgen.export.pages.typesetting import Printed, print_made
from quizgen.export.results.feedback import feedback_page
from quizgen.export.results.report import report_page
from quizgen.marking.marks import ClassMarks
from quizgen.marking.statistics import Statistics

PAGE_FORMATS = ("html", "pdf")


def report_document(marks: ClassMarks, figures: Statistics, format: str, run: Run) -> File:
    page, path = partial(report_page, marks.quiz, figures, marks.corrections), f"keys/report-{marks.quiz.code}.{format}"
    if format == "html":
        return File(path, standalone([page(SCREEN)]))
    (printed,) = run.printer.run([partial(print_made, page)])
    run.notices += missing_fonts(printed.missing)
    return File(path, printed.content)


def feedback_documents(marks: ClassMarks, format: str, run: Run) -> Iterator[File]:
    """A file for each student, and for PDF one more with all of them, to print."""
    quiz, count = replace(marks.quiz, papers=()), len(marks.papers)
    if format == "html":
        pages: Iterator[Printed] = (Printed(standalone([feedback_page(quiz, each, SCREEN)])) for each in marks.papers)
    else:
        pages = run.printer.run(
            partial(
                print_made, partial(feedback_page, quiz, each), large=bool(each.student and each.student.large_print)
            )
            for each in marks.papers
        )
    stack, missing, names = Stack() if format == "pdf" and count > 1 else None, set[str](), Counter[str]()
    for done, (each, page) in enumerate(zip(marks.papers, pages), 1):
        names[name := paper_name(quiz, replace(each.paper, student=each.student))] += 1
        namesake = f"-{names[name]}" * (names[name] > 1)
        yield File(f"keys/feedback-{name}{namesake}.{format}", page.content)
        missing |= page.missing
        if stack:
            stack.add(page.content, double_sided=True)
        run.progress("Writing feedback", done, count)
    if stack:
        yield File(f"keys/all-feedback-{quiz.code}.pdf", stack.content())
    run.notices += missing_fonts(missing)
