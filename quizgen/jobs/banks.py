"""Making a question bank for an LMS, and adding to it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Unpack

from msgspec import json
from msgspec.structs import replace

from quizgen.export.forking import under_way
from quizgen.jobs.amending import Stored, amend
from quizgen.jobs.exporting import Job, Made, Options
from quizgen.jobs.making import avoided, draw_quiz, store
from quizgen.jobs.requests import BlueprintSource, checked_seed, listed, resolve
from quizgen.questions.chance import Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.questions.posed import Style, Variant
from quizgen.questions.template import Template
from quizgen.quizzes.banks import fewer_distinct, grown, is_varied, more_variants, ran_out, varied_slots
from quizgen.quizzes.blueprint import MOST_VERSIONS, check_size
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Quiz, Slot


def bank(
    topic: str | Sequence[str] = (),
    *,
    template: str | Sequence[str] = (),
    blueprint: BlueprintSource | None = None,
    variants: int = 20,
    seed: str | int | None = None,
    difficulty: Difficulty | None = None,
    style: Style | None = None,
    title: str | None = None,
    calculator: bool | None = None,
    avoid: str | Sequence[str] = (),
    formats: str | Sequence[str] = "moodle",
    **options: Unpack[Options],
) -> Made:
    """Make a bank with `variants` of each template, or of each question of a blueprint, as `quizgen bank` does.

    A blueprint's bank has the questions that `make` gives for as many versions and the same seed.
    """
    job = Job(formats, options)
    _check_count(variants)
    avoids, seed = [read_code(code) for code in listed(avoid)], checked_seed(seed)
    request = resolve(job.catalogue, listed(topic), listed(template), blueprint, None, difficulty, style)
    if title is None and blueprint is None:
        title = request.blueprint.title.replace("Quiz", "Question bank", 1)
    request = request.overridden(title=title, calculator=calculator)
    if blueprint is None:
        slots = varied_slots(request.blueprint.section[0].questions[0], job.catalogue)
        check_size(len(slots), variants)
        empty, taken = request.quiz("bank", seed, avoids, slots), avoided(avoids, job.db)
        job.prepare(empty)
        quiz = _grown(empty, variants, taken, job, partial(_open_store, job))
        quiz, notices = replace(quiz, founders=len(quiz.papers)), ran_out(slots, quiz.papers, variants)
    else:
        quiz = draw_quiz(request, seed, "bank", [None] * variants, avoids, job)
        job.prepare(quiz)
        notices = fewer_distinct(quiz, quiz.papers)
    job.run.notices += job.catalogue.faults + notices
    return job.write(store(quiz, job.db))


def add_variants(code: str, count: int, *, formats: str | Sequence[str] = "moodle", **options: Unpack[Options]) -> Made:
    """Add `count` variants to each question of a stored bank, repeating none of its own or of the quizzes it avoids.

    Files of loose questions hold only the new ones. A package that is a quiz (canvas, qti21) holds them all.
    """
    code, job = read_code(code), Job(formats, options)
    _check_count(count)

    def extended(stored: Stored) -> Quiz:
        quiz = stored.quiz
        if quiz.kind != "bank":
            raise QuizgenError(f"{quiz.code} is a {quiz.kind} and not a bank. Add to it with --versions.")
        if is_varied(quiz):
            check_size(len(quiz.slots), len(quiz.papers) + count)
            return _grown(quiz, count, stored.avoided | stored.used, job)
        papers = stored.more_papers([None] * count, job)
        if all(item.variant.fingerprint in stored.used for paper in papers for item in paper.items):
            raise QuizgenError(
                f"No question of {quiz.code} has a new variant left. Make a bank from another blueprint."
            )
        return replace(quiz, papers=papers)

    before, quiz = amend(code, job, extended)
    new = quiz.papers[len(before.quiz.papers) :]
    job.run.only = frozenset(paper.code for paper in new)
    job.run.notices += job.catalogue.faults
    job.run.notices += ran_out(quiz.slots, new, count) if is_varied(quiz) else fewer_distinct(quiz, new)
    return job.write(quiz)


def _check_count(variants: int) -> None:
    if not 1 <= variants <= MOST_VERSIONS:
        raise QuizgenError(f"The number of variants is {variants:,}. It must be from 1 to {MOST_VERSIONS:,}.")


def _grown(bank: Quiz, count: int, taken: set[str], job: Job, meanwhile: Callable[[], object] = object) -> Quiz:
    def drawn(slot: Slot, template: Template[Any]) -> bytes:
        return json.encode(more_variants(bank, slot, template, count, taken))  # far quicker to pass on than a pickle

    tasks = [partial(drawn, slot, job.catalogue.template(slot.template)) for slot in bank.slots]
    columns = []
    with under_way(tasks, count * len(tasks), job.run.printer) as results:
        meanwhile()
        for result in results:
            columns.append(json.decode(result, type=list[Variant]))
            job.run.progress("Drawing", len(columns), len(tasks))
    return grown(bank, columns)


def _open_store(job: Job) -> None:
    """Importing SQLAlchemy and setting up a new store take as long as drawing a thousand variants."""
    from quizgen.store import database

    database.set_up(database.store_path(job.db))
