"""Making a quiz: draw it, store it, write its files."""

import secrets
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import json

from quizgen.export.forking import under_way
from quizgen.export.interface import Progress, Run, no_progress
from quizgen.export.printer import Printer
from quizgen.jobs.browsing import Templates, catalogue
from quizgen.jobs.classes import Roster, sitters
from quizgen.jobs.exporting import Made, checked_formats, write_files
from quizgen.jobs.output import Output
from quizgen.jobs.requests import Request, from_blueprint, from_options, from_quiz
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.chance import Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.questions.posed import Style
from quizgen.quizzes.blueprint import Blueprint, check_size
from quizgen.quizzes.codes import new_code, read_code
from quizgen.quizzes.dealing import Dealer, repeats
from quizgen.quizzes.planning import plan
from quizgen.quizzes.quiz import Item, Kind, PaperSize, Quiz, Slot, Student

LONGEST_SEED = 200


def listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def make(
    topic: str | Sequence[str] = (),
    *,
    template: str | Sequence[str] = (),
    blueprint: str | Path | dict[str, Any] | Blueprint | None = None,
    n: int | None = None,
    versions: int | None = None,
    roster: Roster | None = None,
    sample_roster: int | None = None,
    large_print: str | Sequence[str] = (),
    seed: str | int | None = None,
    difficulty: Difficulty | None = None,
    style: Style | None = None,
    title: str | None = None,
    paper: PaperSize | None = None,
    calculator: bool | None = None,
    worksheet: bool = False,
    avoid: str | Sequence[str] = (),
    formats: str | Sequence[str] = "pdf",
    solutions: bool | None = None,
    out: str | Path | None = None,
    db: str | Path | None = None,
    templates: Templates = (),
    printer: Printer | None = None,
    progress: Progress = no_progress,
) -> Made:
    """Make a quiz from topics and templates, or from a blueprint. The arguments are those of `quizgen make`.

    With `avoid` alone, it is a make-up of that quiz. With no `formats`, it is stored and no file is written.
    """
    run = Run(printer or Printer(), progress, solutions)
    names, known = checked_formats(formats, run), catalogue(templates)
    students = sitters(versions, roster, sample_roster, listed(large_print), run.notices)
    avoids = [read_code(code) for code in listed(avoid)]
    request = resolve(known, listed(topic), listed(template), blueprint, n, difficulty, style, avoids, db)
    if worksheet and title is None and blueprint is None:
        title = request.blueprint.title.replace("Quiz", "Worksheet", 1)
    cover = True if students[0] and not worksheet and (topic or template) else None  # named papers are an exam
    request = request.overridden(title=title, paper=paper, calculator=calculator, cover=cover)
    check_size(request.blueprint.count, len(students))
    output = Output(Path(out)) if out and names else None
    kind: Kind = "worksheet" if worksheet else "quiz"
    quiz = draw_quiz(request, known, checked_seed(seed), kind, students, avoids, avoided(avoids, db), run)
    run.notices += known.faults + repeats(quiz.slots, quiz.papers)
    return write_files(store(quiz, db), names, output, run)


def resolve(
    known: Catalogue,
    topics: Sequence[str],
    templates: Sequence[str],
    blueprint: str | Path | dict[str, Any] | Blueprint | None,
    n: int | None = None,
    difficulty: str | None = None,
    style: str | None = None,
    avoids: Sequence[str] = (),
    db: str | Path | None = None,
) -> Request:
    if (topics or templates) and blueprint is None:
        return from_options(known, topics, templates, n, difficulty, style)
    if blueprint is None and not avoids:
        raise QuizgenError(
            "Say what to ask, with --topic, --template or --blueprint. 'quizgen topics' lists the topics."
        )
    if topics or templates or (n, difficulty, style) != (None, None, None):
        raise QuizgenError(
            "A blueprint sets the topics, templates, counts, difficulty and style, so leave out those options."
        )
    if blueprint is not None:
        return from_blueprint(blueprint, known)

    from quizgen.jobs.records import load

    return from_quiz(load(avoids[0], db=db), known)


def checked_seed(seed: str | int | None) -> str:
    """The default is too long to guess: quizgen is public, so whoever has the seed has the key."""
    text = secrets.token_hex(16) if seed is None else str(seed).strip()
    if not 0 < len(text) <= LONGEST_SEED or not text.isprintable():
        raise QuizgenError(f"The seed must be 1 to {LONGEST_SEED} printable characters.")
    return text


def avoided(codes: Sequence[str], db: str | Path | None) -> set[str]:
    if not codes:
        return set()

    from quizgen.store import database, quizzes

    with database.reading(database.store_path(db)) as connection:
        return quizzes.used_fingerprints(connection, codes)


def draw_quiz(
    request: Request,
    known: Catalogue,
    seed: str,
    kind: Kind,
    students: Sequence[Student | None],
    avoids: Sequence[str],
    fingerprints: Collection[str],
    run: Run,
) -> Quiz:
    form = request.blueprint.form(request.logo)
    dealer = Dealer(known, seed, form, fingerprints)
    slots, items = zip(*plan(request.blueprint, dealer))
    versions = [items, *_later_versions(dealer, slots, len(students), run)]
    papers = [
        dealer.paper(slots, dealt, number, student)
        for number, (dealt, student) in enumerate(zip(versions, students), 1)
    ]
    return Quiz(
        code=new_code(),
        kind=kind,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        seed=seed,
        form=form,
        blueprint=request.blueprint.model_dump(mode="json"),
        slots=slots,
        founders=len(papers),
        avoids=tuple(avoids),
        papers=tuple(papers),
    )


def _later_versions(dealer: Dealer, slots: Sequence[Slot], count: int, run: Run) -> list[list[Item]]:
    """Versions 2 to `count`. Only slots of one template can clash, so the templates are dealt side by side."""
    groups = [[slot for slot in slots if slot.template == id] for id in dict.fromkeys(slot.template for slot in slots)]

    def dealt(group: Sequence[Slot]) -> bytes:
        return json.encode([dealer.deal(group, version) for version in range(2, count + 1)])

    versions: list[dict[str, Item]] = [{} for _ in range(count - 1)]
    with under_way([partial(dealt, group) for group in groups], len(versions) * len(slots), run.printer) as results:
        for done, result in enumerate(results, 1):
            for version, items in zip(versions, json.decode(result, type=list[list[Item]])):
                version |= {item.slot: item for item in items}
            run.progress("Drawing", done, len(groups))
    return [[version[slot.id] for slot in slots] for version in versions]


def store(quiz: Quiz, db: str | Path | None) -> Quiz:
    from quizgen.store import database, quizzes  # SQLAlchemy is slow to import, and bad input never gets this far

    with database.writing(database.store_path(db), create=True) as connection:
        return quizzes.save(connection, quiz)
