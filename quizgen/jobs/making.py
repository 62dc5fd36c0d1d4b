"""Making a quiz: draw it, store it, write its files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Unpack

from quizgen.export.forking import under_way
from quizgen.export.interface import Run
from quizgen.jobs.classes import Roster, sitters
from quizgen.jobs.exporting import Job, Made, Options
from quizgen.jobs.make_ups import identified
from quizgen.jobs.requests import BlueprintSource, Request, checked_seed, listed, resolve
from quizgen.questions.chance import Difficulty
from quizgen.questions.posed import Style
from quizgen.quizzes.blueprint import check_size
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.dealing import Dealer, repeats
from quizgen.quizzes.planning import plan
from quizgen.quizzes.quiz import Item, Kind, PaperSize, Quiz, Slot, Student


def make(
    topic: str | Sequence[str] = (),
    *,
    template: str | Sequence[str] = (),
    blueprint: BlueprintSource | None = None,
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
    **options: Unpack[Options],
) -> Made:
    """Make a quiz from topics and templates, or from a blueprint. The arguments are those of `quizgen make`.

    With `avoid` alone, it is a make-up of that quiz. With no `formats`, it is stored and no file is written.
    """
    job = Job(formats, options)
    students = sitters(versions, roster, sample_roster, listed(large_print), job.run.notices)
    avoids = [read_code(code) for code in listed(avoid)]
    request = resolve(job.catalogue, listed(topic), listed(template), blueprint, n, difficulty, style, avoids, job.db)
    students = identified(students, avoids, job.db, job.run.notices)
    if worksheet and title is None and blueprint is None:
        title = request.blueprint.title.replace("Quiz", "Worksheet", 1)
    cover = True if students[0] and not worksheet and (topic or template) else None  # named papers are an exam
    request = request.overridden(title=title, paper=paper, calculator=calculator, cover=cover)
    quiz = draw_quiz(request, checked_seed(seed), "worksheet" if worksheet else "quiz", students, avoids, job)
    job.prepare(quiz)
    job.run.notices += job.catalogue.faults + repeats(quiz.slots, quiz.papers)
    return job.write(store(quiz, job.db))


def avoided(codes: Sequence[str], db: str | Path | None) -> set[str]:
    if not codes:
        return set()

    from quizgen.store import database, quizzes

    with database.reading(database.store_path(db)) as connection:
        return quizzes.used_fingerprints(connection, codes)


def draw_quiz(
    request: Request, seed: str, kind: Kind, students: Sequence[Student | None], avoids: Sequence[str], job: Job
) -> Quiz:
    check_size(request.blueprint.count, len(students))
    dealer = Dealer(job.catalogue, seed, request.blueprint.form(), avoided(avoids, job.db))
    slots, items = zip(*plan(request.blueprint, dealer))
    versions = [items, *_later_versions(dealer, slots, len(students), job.run)]
    papers = [
        dealer.paper(slots, dealt, number, student)
        for number, (dealt, student) in enumerate(zip(versions, students), 1)
    ]
    return request.quiz(kind, seed, avoids, slots, papers)


def _later_versions(dealer: Dealer, slots: Sequence[Slot], count: int, run: Run) -> list[list[Item]]:
    """Versions 2 to `count`. Only slots of one template can clash, so the templates are dealt side by side."""
    groups = [[slot for slot in slots if slot.template == id] for id in dict.fromkeys(slot.template for slot in slots)]

    def dealt(group: Sequence[Slot]) -> list[list[Item]]:
        return [dealer.deal(group, version) for version in range(2, count + 1)]

    versions: list[dict[str, Item]] = [{} for _ in range(count - 1)]
    with under_way([partial(dealt, group) for group in groups], len(versions) * len(slots), run.printer) as results:
        for done, result in enumerate(results, 1):
            for version, items in zip(versions, result):
                version |= {item.slot: item for item in items}
            run.progress("Drawing", done, len(groups))
    return [[version[slot.id] for slot in slots] for version in versions]


def store(quiz: Quiz, db: str | Path | None) -> Quiz:
    from quizgen.store import database, quizzes  # SQLAlchemy is slow to import, and bad input never gets this far

    packed = quizzes.pack(quiz)
    with database.writing(database.store_path(db), create=True) as connection:
        return quizzes.save(connection, packed)
