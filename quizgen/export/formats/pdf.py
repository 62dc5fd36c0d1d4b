"""Papers and keys to print."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from msgspec.structs import replace

from quizgen.export.interface import File, Run
from quizgen.export.pages.bundle import SheetMaker, key_sheets, paper_path, wanted_papers
from quizgen.export.pages.class_lists import sign_in_sheets
from quizgen.export.pages.fonts import missing_fonts
from quizgen.export.pages.layout import Layout, measure_layout, print_outline, print_paper
from quizgen.export.pages.merging import Stack, merged
from quizgen.export.pages.typesetting import Printed, print_made
from quizgen.quizzes.quiz import Quiz

Task = Callable[[], Printed]


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    layout = measure_layout(quiz, run.printer) if len(quiz.papers) > 1 or quiz.founders > 1 else None
    bare = replace(quiz, papers=())  # what a worker needs besides its own paper
    papers = wanted_papers(quiz, run)
    others = [(path, _printing(sheets)) for path, sheets in key_sheets(quiz, run)]
    others += _for_the_room(quiz, run, layout)
    own: Iterator[Task] = (partial(print_paper, bare, paper, layout) for paper in papers)
    # The keys go first: for one paper they are the longer job.
    results = run.printer.run(chain(*(tasks for _, tasks in others), own))
    total, missing, misfits = len(others) + len(papers), set[str](), list[str]()
    for done, (path, tasks) in enumerate(others, 1):
        pieces = list(islice(results, len(tasks)))
        missing.update(*(piece.missing for piece in pieces))
        yield File(f"{path}.pdf", merged([piece.content for piece in pieces]))
        run.progress("Printing", done, total)
    stack = Stack() if len(papers) > 1 and run.only is None else None
    for done, (paper, printed) in enumerate(zip(papers, results), len(others) + 1):
        yield File(f"{paper_path(quiz, paper)}.pdf", printed.content)
        if stack:
            stack.add(printed.content, double_sided=True)
        missing |= printed.missing
        misfits += [paper.code] * printed.misfit
        run.progress("Printing", done, total)
    if stack:
        yield File(f"papers/all-papers-{quiz.code}.pdf", stack.content())
    if misfits:
        run.notices.append(_misfits(misfits))
    run.notices += missing_fonts(missing)


def _printing(sheets: Iterable[SheetMaker]) -> list[Task]:
    return [partial(print_made, sheet) for sheet in sheets]


def _for_the_room(quiz: Quiz, run: Run, layout: Layout | None) -> Iterator[tuple[str, list[Task]]]:
    if layout is None or quiz.kind != "quiz" or not run.whole_class:
        return
    if any(paper.student for paper in quiz.papers):
        yield f"papers/sign-in-{quiz.code}", _printing(sign_in_sheets(quiz))
    if not any(section.shuffle for section in quiz.form.sections):
        blank = replace(quiz, papers=quiz.papers[:1])
        yield f"papers/outline-{quiz.code}", [partial(print_outline, blank, layout)]


def _misfits(codes: list[str]) -> str:
    named = ", ".join(codes[:5]) + f" and {len(codes) - 5} more" * (len(codes) > 5)
    return f"A question needed more room than the layout has, so these papers' pages differ from the outline: {named}."
