"""Changing a stored quiz before it is sat: more papers, or another question in one slot."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from quizgen.export.interface import Progress, Run, no_progress
from quizgen.export.printer import Printer
from quizgen.jobs.browsing import Templates, catalogue
from quizgen.jobs.classes import Roster, newcomers, sitters
from quizgen.jobs.exporting import Made, checked_formats, write_files
from quizgen.jobs.making import listed
from quizgen.jobs.output import Output
from quizgen.jobs.requests import from_quiz
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.chance import Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.blueprint import Entry, check_size
from quizgen.quizzes.codes import new_code, read_code
from quizgen.quizzes.dealing import Dealer, repeats
from quizgen.quizzes.planning import fill_slot, slot_for
from quizgen.quizzes.quiz import Paper, Quiz, Slot, Student


def add(
    code: str,
    *,
    versions: int | None = None,
    roster: Roster | None = None,
    large_print: str | Sequence[str] = (),
    formats: str | Sequence[str] = "pdf",
    solutions: bool | None = None,
    out: str | Path | None = None,
    db: str | Path | None = None,
    templates: Templates = (),
    printer: Printer | None = None,
    progress: Progress = no_progress,
) -> Made:
    """More versions, or papers for those on a roster who have none yet. No other paper changes."""
    run = Run(printer or Printer(), progress, solutions)
    names, known = checked_formats(formats, run), catalogue(templates)
    if versions is None and roster is None:
        raise QuizgenError("Say what to add: --student NAME, --roster FILE or --versions N; to a bank, --variants N.")
    wanted: Sequence[Student | None] = sitters(versions, roster, None, listed(large_print), run.notices)
    output = Output(Path(out)) if out and names else None

    from quizgen.store import database, quizzes

    with database.writing(database.store_path(db)) as connection:
        quiz = _of_papers(quizzes.load(connection, code, whole=True), known)
        if roster is not None:
            wanted = newcomers(
                [paper.student for paper in quiz.papers if paper.student], [each for each in wanted if each]
            )
        if not wanted:
            raise QuizgenError(
                f"Everyone named already has a paper in {quiz.code}. 'quizgen export' prints them again."
            )
        check_size(len(quiz.slots), len(quiz.papers) + len(wanted))
        dealer = Dealer(
            known, quiz.seed, quiz.form, quizzes.used_fingerprints(connection, quiz.avoids, missing_ok=True)
        )
        dealer.used |= quizzes.used_fingerprints(connection, [quiz.code])
        dealer.remember(item for paper in quiz.papers for item in paper.items)
        done = count(1)
        start = quiz.papers[-1].version + 1
        drawn = dealer.papers(quiz.slots, start, wanted, lambda: progress("Drawing", next(done), len(wanted)))
        _check_same_parts(quiz, drawn[0])
        added = quizzes.append(connection, quiz, drawn)
    quiz = replace(quiz, papers=quiz.papers + added)
    run.only = frozenset(paper.code for paper in added)
    run.notices += repeats(quiz.slots, quiz.papers)
    if "pdf" in names and quiz.founders > 1:
        run.notices.append("The file of all papers is as it was, so print the new ones from their own files.")
    return write_files(quiz, names, output, run)


def _of_papers(quiz: Quiz, known: Catalogue) -> Quiz:
    if quiz.kind == "bank":
        raise QuizgenError(f"{quiz.code} is a question bank. It grows with 'quizgen add {quiz.code} --variants N'.")
    from_quiz(quiz, known)  # loads the course's own templates
    return quiz


def _check_same_parts(quiz: Quiz, paper: Paper) -> None:
    for slot in quiz.slots:
        old, new = (each.find(slot.id)[1].variant for each in (quiz.papers[0], paper))
        if [part.name for part in old.question.parts] != [part.name for part in new.question.parts]:
            raise QuizgenError(
                f"{slot.template} has changed since this quiz was made, and now asks other parts, so a new paper would "
                "not be equal to the others. Nothing was added. Put the template back as it was, or redraw that question."
            )


def redraw(
    code: str,
    number: int,
    *,
    template: str | None = None,
    difficulty: Difficulty | None = None,
    formats: str | Sequence[str] = "pdf",
    solutions: bool | None = None,
    out: str | Path | None = None,
    db: str | Path | None = None,
    templates: Templates = (),
    printer: Printer | None = None,
    progress: Progress = no_progress,
) -> Made:
    """Replace one question on every paper. The papers get new codes, and the old codes still open the old keys.

    `number` is as `quizgen show` lists it, or with a paper's code as that paper prints it.
    """
    run = Run(printer or Printer(), progress, solutions)
    names, known, code = checked_formats(formats, run), catalogue(templates), read_code(code)
    output = Output(Path(out)) if out and names else None

    from quizgen.store import database, quizzes

    with database.writing(database.store_path(db)) as connection:
        quiz = _of_papers(quizzes.load(connection, code, whole=True), known)
        if not 1 <= number <= len(quiz.slots):
            raise QuizgenError(f"{quiz.code} has questions 1 to {len(quiz.slots)}, so there is no question {number}.")
        id = (
            quiz.slots[number - 1].id
            if code == quiz.code
            else quizzes.load(connection, code).papers[0].items[number - 1].slot
        )
        old = next(slot for slot in quiz.slots if slot.id == id)
        if old.fixed and template is None:
            raise QuizgenError(f"Question {number} is fixed by the blueprint. Name what replaces it with --template.")
        used = quizzes.used_fingerprints(connection, [quiz.code])
        avoided = quizzes.used_fingerprints(connection, quiz.avoids, missing_ok=True)
        replaced = {*quizzes.replaced_codes(connection, code), *(paper.code for paper in quiz.papers)}
        dealer = Dealer(known, f"{quiz.seed}|redraw {len(replaced)}", quiz.form, avoided)
        dealer.used |= used
        slot, papers = _redrawn(quiz, dealer, _successor(old, known, template, difficulty), progress)
        quiz = replace(quiz, slots=tuple(slot if each is old else each for each in quiz.slots))
        quiz = replace(quiz, papers=quizzes.append(connection, quiz, papers))
    run.notices += [
        *repeats(quiz.slots, quiz.papers),
        "Every paper has a new code. Throw away any that are already printed.",
    ]
    return write_files(quiz, names, output, run, replaced)


def _successor(old: Slot, known: Catalogue, template: str | None, difficulty: Difficulty | None) -> Slot:
    chosen = known.template(template or old.template)
    entry = Entry(template=[chosen.id], points=old.points, style=old.style, reuse=old.reuse)
    return slot_for(chosen, old.id, old.section, entry, difficulty or old.difficulty)


def _redrawn(quiz: Quiz, dealer: Dealer, wanted: Slot, progress: Progress) -> tuple[Slot, list[Paper]]:
    filled = fill_slot(dealer, wanted)
    if filled is None:
        raise QuizgenError(
            f"{wanted.template} has no question left that this quiz has not used. Name another with --template."
        )
    slot, first = filled
    papers: list[Paper] = []
    for paper in quiz.papers:
        others = [each for each in paper.items if each.slot != slot.id]
        item = dealer.deal([slot], paper.version, others)[0] if papers else first
        items = tuple(item if each.slot == slot.id else each for each in paper.items)
        papers.append(replace(paper, code=new_code(), items=items))
        progress("Drawing", len(papers), len(quiz.papers))
    return slot, papers
