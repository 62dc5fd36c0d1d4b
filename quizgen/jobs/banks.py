"""Making a question bank for an LMS, and adding to it."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import count as numbers_from
from pathlib import Path
from typing import Any

from msgspec import json
from msgspec.structs import replace

from quizgen.export.forking import under_way
from quizgen.export.interface import Progress, Run, no_progress
from quizgen.export.printer import Printer
from quizgen.jobs.browsing import Templates, catalogue
from quizgen.jobs.exporting import Made, checked_formats, write_files
from quizgen.jobs.making import avoided, checked_seed, draw_quiz, listed, resolve, store
from quizgen.jobs.output import Output
from quizgen.jobs.requests import Request, from_quiz
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.chance import Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.questions.posed import Style, Variant
from quizgen.questions.template import Template
from quizgen.quizzes.banks import fewer_distinct, grown, is_varied, more_variants, varied_slots
from quizgen.quizzes.blueprint import MOST_VERSIONS, Blueprint, check_size
from quizgen.quizzes.codes import new_code, read_code
from quizgen.quizzes.dealing import Dealer
from quizgen.quizzes.quiz import Quiz, Slot


def bank(
    topic: str | Sequence[str] = (),
    *,
    template: str | Sequence[str] = (),
    blueprint: str | Path | dict[str, Any] | Blueprint | None = None,
    variants: int = 20,
    seed: str | int | None = None,
    difficulty: Difficulty | None = None,
    style: Style | None = None,
    title: str | None = None,
    calculator: bool | None = None,
    avoid: str | Sequence[str] = (),
    formats: str | Sequence[str] = "moodle",
    solutions: bool | None = None,
    out: str | Path | None = None,
    db: str | Path | None = None,
    templates: Templates = (),
    printer: Printer | None = None,
    progress: Progress = no_progress,
) -> Made:
    """Make a bank with `variants` of each template, or of each question of a blueprint, as `quizgen bank` does.

    A blueprint's bank has the questions that `make` gives for as many versions and the same seed.
    """
    run = Run(printer or Printer(), progress, solutions)
    names, known = checked_formats(formats, run), catalogue(templates)
    _check_count(variants)
    avoids, seed = [read_code(code) for code in listed(avoid)], checked_seed(seed)
    request = resolve(known, listed(topic), listed(template), blueprint, None, difficulty, style)
    if title is None and blueprint is None:
        title = request.blueprint.title.replace("Quiz", "Question bank", 1)
    request = request.overridden(title=title, calculator=calculator)
    empty = _empty_bank(request, known, seed, avoids) if blueprint is None else None
    check_size(len(empty.slots) if empty else request.blueprint.count, variants)
    taken = avoided(avoids, db)
    output = Output(Path(out)) if out and names else None
    if empty:
        quiz, notices = _grown(empty, variants, known, taken, run, partial(_open_store, db))
        quiz = replace(quiz, founders=len(quiz.papers))
    else:
        quiz = draw_quiz(request, known, seed, "bank", [None] * variants, avoids, taken, run)
        notices = fewer_distinct(quiz, quiz.papers)
    run.notices += known.faults + notices
    return write_files(store(quiz, db), names, output, run)


def add_variants(
    code: str,
    count: int,
    *,
    formats: str | Sequence[str] = "moodle",
    solutions: bool | None = None,
    out: str | Path | None = None,
    db: str | Path | None = None,
    templates: Templates = (),
    printer: Printer | None = None,
    progress: Progress = no_progress,
) -> Made:
    """Add `count` variants to each question of a stored bank, repeating none of its own or of the quizzes it avoids.

    Files of loose questions hold only the new ones. A package that is a quiz (canvas, qti21) holds them all.
    """
    run = Run(printer or Printer(), progress, solutions)
    code, names, known = read_code(code), checked_formats(formats, run), catalogue(templates)
    _check_count(count)

    from quizgen.store import database, quizzes

    with database.writing(database.store_path(db)) as connection:
        before = quizzes.load(connection, code, whole=True)
        if before.kind != "bank":
            raise QuizgenError(f"{before.code} is a {before.kind} and not a bank. Add to it with --versions.")
        check_size(len(before.slots), len(before.papers) + count)
        output = Output(Path(out)) if out and names else None
        from_quiz(before, known)  # loads the templates that its blueprint names
        taken = quizzes.used_fingerprints(connection, before.avoids, missing_ok=True)
        if is_varied(before):
            taken |= quizzes.used_fingerprints(connection, [before.code])
            quiz, notices = _grown(before, count, known, taken, run)
        else:
            quiz = _dealt_further(before, count, known, taken, progress)
            notices = fewer_distinct(quiz, quiz.papers[-count:])
        new = quizzes.append(connection, quiz, quiz.papers[len(before.papers) :])
    run.only = frozenset(paper.code for paper in new)
    run.notices += known.faults + notices
    return write_files(replace(quiz, papers=before.papers + new), names, output, run)


def _check_count(variants: int) -> None:
    if not 1 <= variants <= MOST_VERSIONS:
        raise QuizgenError(f"The number of variants is {variants:,}. It must be from 1 to {MOST_VERSIONS:,}.")


def _empty_bank(request: Request, known: Catalogue, seed: str, avoids: Sequence[str]) -> Quiz:
    return Quiz(
        code=new_code(),
        kind="bank",
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        seed=seed,
        form=request.blueprint.form(),
        blueprint=request.blueprint.model_dump(mode="json"),
        slots=varied_slots(request.blueprint.section[0].questions[0], known),
        founders=0,
        avoids=tuple(avoids),
    )


def _grown(
    bank: Quiz, count: int, known: Catalogue, taken: set[str], run: Run, meanwhile: Callable[[], object] = object
) -> tuple[Quiz, list[str]]:
    def drawn(slot: Slot, template: Template[Any]) -> bytes:
        return json.encode(more_variants(bank, slot, template, count, taken))  # far quicker to pass on than a pickle

    tasks = [partial(drawn, slot, known.template(slot.template)) for slot in bank.slots]
    columns = []
    with under_way(tasks, count * len(tasks), run.printer) as results:
        meanwhile()
        for result in results:
            columns.append(json.decode(result, type=list[Variant]))
            run.progress("Drawing", len(columns), len(tasks))
    return grown(bank, count, columns)


def _open_store(db: str | Path | None) -> None:
    """Importing SQLAlchemy and setting up a new store take as long as drawing a thousand variants."""
    from quizgen.store import database

    with database.writing(database.store_path(db), create=True):
        pass


def _dealt_further(quiz: Quiz, count: int, known: Catalogue, taken: set[str], progress: Progress) -> Quiz:
    dealer, done = Dealer(known, quiz.seed, quiz.form, taken), numbers_from(1)
    dealer.remember(item for paper in quiz.papers for item in paper.items)
    new = dealer.papers(
        quiz.slots, len(quiz.papers) + 1, [None] * count, lambda: progress("Drawing", next(done), count)
    )
    old = {item.variant.fingerprint for paper in quiz.papers for item in paper.items}
    if all(item.variant.fingerprint in old for paper in new for item in paper.items):
        raise QuizgenError(f"No question of {quiz.code} has a new variant left. Make a bank from another blueprint.")
    return replace(quiz, papers=(*quiz.papers, *new))
