"""Changing a stored quiz before it is sat: more papers, or another question in one slot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Unpack

from msgspec.structs import replace

from quizgen.export.interface import Progress
from quizgen.jobs.classes import Roster, newcomers, sitters
from quizgen.jobs.exporting import Job, Made, Options
from quizgen.jobs.make_ups import identified
from quizgen.jobs.refusals import NotNow
from quizgen.jobs.requests import from_quiz, listed
from quizgen.marking.corrections import Correction, with_keys_in_force
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.chance import Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.blueprint import Entry, check_size
from quizgen.quizzes.codes import new_code, read_code
from quizgen.quizzes.dealing import Dealer, repeats
from quizgen.quizzes.planning import fill_slot, slot_for
from quizgen.quizzes.quiz import Paper, Quiz, Slot, Student


@dataclass(frozen=True)
class Stored:
    """A quiz with the keys in force, the fingerprints that it has `used` and `avoided`, and its `replaced` papers' codes.

    `log` has its corrections.
    """

    quiz: Quiz
    used: set[str]
    avoided: set[str]
    replaced: list[str]
    log: list[Correction]

    def dealer(self, known: Catalogue, seed: str) -> Dealer:
        dealer = Dealer(known, seed, self.quiz.form, self.avoided)
        dealer.used |= self.used
        return dealer

    def more_papers(self, students: Sequence[Student | None], job: Job) -> tuple[Paper, ...]:
        quiz, dealer = self.quiz, self.dealer(job.catalogue, self.quiz.seed)
        check_size(len(quiz.slots), len(quiz.papers) + len(students))
        dealer.remember(item for paper in quiz.papers for item in paper.items)
        papers = []
        for version, student in enumerate(students, len(quiz.papers) + 1):
            papers.append(dealer.paper(quiz.slots, dealer.deal(quiz.slots, version), version, student))
            job.run.progress("Drawing", len(papers), len(students))
        return tuple(papers)


def refuse_redraw(code: str, *, sat: bool) -> None:
    if sat:
        raise NotNow(
            "This quiz has marks or has been opened online, so students have seen it, and it cannot be redrawn. "
            f"Correct the question instead. For example: quizgen correct {code} QUESTION --void"
        )


def amend(code: str, job: Job, change: Callable[[Stored], Quiz], *, redrawing: bool = False) -> tuple[Stored, Quiz]:
    """Store what `change` returns: the quiz with its new papers alone. The result is the whole quiz before and after.

    Drawing is slow and students' saves wait for any writer, so the store is held only to write. If somebody else has
    added papers by then, the change is made again on top of theirs.
    """
    from quizgen.store import database, marking, online, outlines, quizzes

    path = database.store_path(job.db)
    while True:
        with database.reading(path) as connection:
            quiz_id = quizzes.quiz_id_of(connection, code)
            refuse_redraw(code, sat=redrawing and outlines.is_sat(connection, quiz_id))
            printed, log = quizzes.load(connection, code, whole=True), marking.load_log(connection, code)
            quiz, newest = with_keys_in_force(printed, log), quizzes.newest_paper(connection, code)
            before = Stored(
                quiz,
                quizzes.used_fingerprints(connection, [code]),
                quizzes.used_fingerprints(connection, quiz.avoids, missing_ok=True),
                quizzes.replaced_codes(connection, code),
                log,
            )
        from_quiz(quiz, job.catalogue)  # loads the course's own templates
        changed = change(before)
        job.prepare(changed)
        packed = quizzes.pack(changed)
        with database.writing(path) as connection:
            if quizzes.newest_paper(connection, code) != newest:
                continue
            refuse_redraw(code, sat=redrawing and outlines.is_sat(connection, quiz_id))
            new = quizzes.append(connection, packed)
            if online.state_of(connection, quiz_id):
                online.enrol(connection, quiz_id)
        by_version = {paper.version: paper for paper in (*quiz.papers, *new)}
        return before, replace(changed, papers=tuple(by_version.values()))


def add(
    code: str,
    *,
    versions: int | None = None,
    roster: Roster | None = None,
    large_print: str | Sequence[str] = (),
    formats: str | Sequence[str] = "pdf",
    **options: Unpack[Options],
) -> Made:
    """More versions, or papers for those on a roster who have none yet. No other paper changes."""
    job = Job(formats, options)
    if versions is None and roster is None:
        raise QuizgenError("Say what to add: --student NAME, --roster FILE or --versions N; to a bank, --variants N.")
    named = sitters(versions, roster, None, listed(large_print), job.run.notices)

    def extended(stored: Stored) -> Quiz:
        quiz = _not_a_bank(stored.quiz)
        enrolled = [paper.student for paper in quiz.papers if paper.student]
        wanted = identified(newcomers(enrolled, named), quiz.avoids, job.db, job.run.notices, enrolled)
        if not wanted:
            raise QuizgenError(
                f"Everyone named already has a paper in {quiz.code}. 'quizgen export' prints them again."
            )
        papers = stored.more_papers(wanted, job)
        _check_same_parts(quiz, papers[0])
        return replace(quiz, papers=papers)

    before, quiz = amend(code, job, extended)
    job.run.only = frozenset(paper.code for paper in quiz.papers[len(before.quiz.papers) :])
    job.run.notices += repeats(quiz.slots, quiz.papers)
    if "pdf" in job.formats and quiz.founders > 1:
        job.run.notices.append("The file of all papers is as it was, so print the new ones from their own files.")
    return job.write(quiz, log=before.log)


def _not_a_bank(quiz: Quiz) -> Quiz:
    if quiz.kind == "bank":
        raise QuizgenError(f"{quiz.code} is a question bank. It grows with 'quizgen add {quiz.code} --variants N'.")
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
    **options: Unpack[Options],
) -> Made:
    """Replace one question on every paper. The papers get new codes, and the old codes still open the old keys.

    `number` is as `quizgen show` lists it, or with a paper's code as that paper prints it. A quiz that has marks, or
    has been opened online, is refused.
    """
    code, job = read_code(code), Job(formats, options)

    def redrawn(stored: Stored) -> Quiz:
        quiz = _not_a_bank(stored.quiz)
        old = _numbered(quiz, code, number, job)
        if old.fixed and template is None:
            raise QuizgenError(f"Question {number} is fixed by the blueprint. Name what replaces it with --template.")
        dealer = stored.dealer(job.catalogue, f"{quiz.seed}|redraw {len(stored.replaced) + len(quiz.papers)}")
        slot, papers = _refilled(quiz, dealer, _successor(old, job.catalogue, template, difficulty), job.run.progress)
        slots = tuple(slot if each is old else each for each in quiz.slots)
        return replace(quiz, slots=slots, retired=(*quiz.retired, old), papers=tuple(papers))

    before, quiz = amend(code, job, redrawn, redrawing=True)
    job.run.notices += repeats(quiz.slots, quiz.papers)
    job.run.notices.append("Every paper has a new code. Throw away any that are already printed.")
    return job.write(quiz, replaced={*before.replaced, *(paper.code for paper in before.quiz.papers)}, log=before.log)


def _numbered(quiz: Quiz, code: str, number: int, job: Job) -> Slot:
    if not 1 <= number <= len(quiz.slots):
        raise QuizgenError(f"{quiz.code} has questions 1 to {len(quiz.slots)}, so there is no question {number}.")
    if code == quiz.code:
        return quiz.slots[number - 1]

    from quizgen.jobs.records import load

    item = load(code, db=job.db).papers[0].items[number - 1]
    return next(slot for slot in quiz.slots if slot.id == item.slot)


def _successor(old: Slot, known: Catalogue, template: str | None, difficulty: Difficulty | None) -> Slot:
    chosen = known.template(template or old.template)
    entry = Entry(template=[chosen.id], points=old.points, style=old.style, reuse=old.reuse)
    return slot_for(chosen, old.id, old.section, entry, difficulty or old.difficulty)


def _refilled(quiz: Quiz, dealer: Dealer, wanted: Slot, progress: Progress) -> tuple[Slot, list[Paper]]:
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
