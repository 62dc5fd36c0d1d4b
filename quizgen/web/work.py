"""The long jobs, as the process in `bench` runs them. Each takes the bench first; the rest is bound with `partial`."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any

from quizgen.export.interface import check_format
from quizgen.jobs import amending, banks, deleting, making, marking, online, reprinting, results
from quizgen.jobs.downloads import archive
from quizgen.jobs.exporting import Made
from quizgen.jobs.requests import listed
from quizgen.questions.numbers import plural
from quizgen.web.bench import Bench, Done


def _prints(formats: str | Sequence[str]) -> bool:
    return "pdf" in map(check_format, listed(formats))


def _apart_unless_printing(work: Callable[..., Done]) -> Callable[..., Done]:
    """The printer's workers, which are warm, belong to the bench's own process."""

    @wraps(work)
    def placed(bench: Bench, **options: Any) -> Done:
        if bench.forker is None or _prints(options.get("formats", ())):
            return work(bench, **options)
        return bench.apart(partial(placed, **options))

    return placed


def _tools(bench: Bench) -> dict[str, Any]:
    return {"db": bench.db, "out": bench.folder, "printer": bench.printer, "progress": bench.progress}


def _done(made: Made, bench: Bench) -> Done:
    """Papers and keys never share an archive, so that one is always safe to hand on."""
    zips = [
        archive(files, bench.folder, f"{side}-{made.code}.zip")
        for side in ("papers", "keys")
        if len(files := [file for file in made.files if file.parent.name == side]) > 1
    ]
    return Done(made.code, made.notices, [*made.files, *zips])


def make(bench: Bench, *, formats: Sequence[str] = (), notices: Sequence[str] = (), **options: Any) -> Done:
    """A class is drawn apart and printed here. One paper is done sooner in one go."""
    if _prints(formats) and (options.get("roster") or (options.get("versions") or 1) > 1):
        stored = make(bench, notices=notices, **options)
        printed = export(bench, code=stored.code, formats=formats)
        return Done(stored.code, stored.notices + printed.notices, printed.files)
    done = _make(bench, formats=formats, **options)
    return Done(done.code, [*notices, *done.notices], done.files)


@_apart_unless_printing
def _make(bench: Bench, **options: Any) -> Done:
    return _done(making.make(templates=bench.catalogue, **options, **_tools(bench)), bench)


@_apart_unless_printing
def make_bank(bench: Bench, *, formats: Sequence[str] = (), **options: Any) -> Done:
    return _done(banks.bank(formats=formats, templates=bench.catalogue, **options, **_tools(bench)), bench)


def redraw(bench: Bench, *, code: str, **options: Any) -> Done:
    return _done(amending.redraw(code, formats=(), templates=bench.catalogue, **options, **_tools(bench)), bench)


def add(bench: Bench, *, code: str, notices: Sequence[str] = (), **options: Any) -> Done:
    made = amending.add(code, formats=(), templates=bench.catalogue, **options, **_tools(bench))
    return Done(made.code, [f"The quiz now has {plural(len(made.quiz.papers), 'paper')}.", *notices, *made.notices])


@_apart_unless_printing
def export(bench: Bench, *, code: str, **options: Any) -> Done:
    return _done(reprinting.export_quiz(code, **options, **_tools(bench)), bench)


@_apart_unless_printing
def export_archive(bench: Bench, *, code: str, only: str | None, **options: Any) -> Done:
    made = reprinting.export_quiz(code, **options, **_tools(bench))
    files = [file for file in made.files if only in (None, file.parent.name)]
    return Done(made.code, made.notices, [archive(files, bench.folder, f"{only or 'quiz'}-{code}.zip")])


@_apart_unless_printing
def mark(bench: Bench, *, code: str, content: bytes, name: str, replace: bool) -> Done:
    marked = marking.mark(
        code, content, name=name, replace=replace, db=bench.db, templates=bench.catalogue, printer=bench.printer
    )
    return Done(code, [f"{name} is marked: {plural(marked.changed, 'entry', 'entries')} changed.", *marked.notices])


def close(bench: Bench, *, code: str) -> Done:
    return Done(code, online.close_quiz(code, db=bench.db, templates=bench.catalogue, progress=bench.progress))


def report(bench: Bench, *, code: str) -> Done:
    return _done(results.report(code, "pdf", out=bench.folder, db=bench.db, printer=bench.printer), bench)


def feedback(bench: Bench, *, code: str) -> Done:
    return _done(results.feedback(code, "pdf", **_tools(bench)), bench)


def gradebook(bench: Bench, *, code: str, format: str, column: str | None) -> Done:
    return _done(results.gradebook(code, format, column=column, out=bench.folder, db=bench.db), bench)


def delete(bench: Bench, *, code: str, all_students: bool = False) -> Done:
    deleted = deleting.delete(code, all_students=all_students, apply=True, db=bench.db)
    what = deleted.what[0] if len(deleted.what) == 1 else f"The data of {plural(len(deleted.what), 'student')}"
    return Done(code, [f"Deleted: {what}.", *deleted.notices])
