"""A quiz as an LMS sees it: for each slot, a pool of distinct variants from which one is drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from hashlib import blake2b
from string import ascii_lowercase

from msgspec import Struct, json

from quizgen.export.interface import Run
from quizgen.export.lms.strings import digest, one_line
from quizgen.questions.blocks import Block, literal
from quizgen.questions.posed import NumericPart, Part
from quizgen.quizzes.quiz import Item, Paper, Quiz, Slot


class Asked(Struct, frozen=True):
    """A part with its printed letter. One with no points is shown only so that a later part makes sense."""

    letter: str
    part: Part
    points: Decimal


class Entry(Struct, frozen=True):
    """One question in the LMS. `copy` tells it from an equal one elsewhere in the quiz, as when givens are pinned twice."""

    title: str
    fingerprint: str
    body: tuple[Block, ...]
    parts: tuple[Asked, ...]
    solution: tuple[Block, ...]
    final: int
    copy: int

    @property
    def id(self) -> str:
        """Made from the content alone, since Canvas overwrites a question whose identifier it already has."""
        return digest(json.encode((self.fingerprint, self.body, self.parts, self.solution, self.copy)))

    @property
    def marked(self) -> list[Asked]:
        return [asked for asked in self.parts if asked.points]

    @property
    def points(self) -> Decimal:
        return sum((asked.points for asked in self.parts), Decimal(0))


@dataclass(eq=False)
class Pool:
    """`name` starts with the slot's number, so it is unique and sorts in the order of the paper."""

    number: int
    name: str
    slot: Slot
    variants: list[tuple[Paper, Item]] = field(default_factory=list)
    copies: set[str] = field(default_factory=set)

    @property
    def topic(self) -> str:
        return self.slot.template.partition("/")[0]

    @property
    def points(self) -> Decimal:
        return self.variants[0][1].points

    @cached_property
    def not_always_whole(self) -> set[str]:
        """In an exam's slot, the parts whose answer is not whole numbers on some version."""
        alike = self.variants if self.slot.structure else []
        return {part.name for _, item in alike for part in item.variant.question.parts if not is_whole(part)}


def is_whole(part: Part) -> bool:
    return isinstance(part, NumericPart) and not part.precision and all(cell == int(cell) for cell in part.key)


def pools_of(quiz: Quiz, run: Run, *, cumulative: bool = False) -> list[Pool]:
    """A question that several papers share goes in once, so no student can draw it twice.

    After an addition the pools hold only what is new, unless the file is `cumulative`: a whole quiz in itself.
    """
    digits = len(str(len(quiz.slots)))
    pools = {
        slot.id: Pool(number, f"Q{number:0{digits}} {one_line(slot.title)[:150]}", slot)
        for number, slot in enumerate(quiz.slots, 1)
    }
    wanted = {paper.code for paper in _wanted(quiz, run, cumulative)}
    seen: set[str] = set()
    started: set[str] = set()
    for paper in quiz.papers:
        if paper.code not in wanted and not run.whole_class:
            continue
        for item in paper.items:
            repeated = item.variant.fingerprint in seen
            if paper.code in wanted and not (repeated and item.slot in started):
                pools[item.slot].variants.append((paper, item))
                if repeated:
                    pools[item.slot].copies.add(item.variant.fingerprint)
            seen.add(item.variant.fingerprint)
            started.add(item.slot)
    return [pool for pool in pools.values() if pool.variants]


def _wanted(quiz: Quiz, run: Run, cumulative: bool) -> list[Paper]:
    everything = run.only is None or (cumulative and run.whole_class)
    return [paper for paper in quiz.papers if everything or paper.code in (run.only or ())]


def file_stem(format: str, quiz: Quiz, run: Run, *, cumulative: bool = False) -> str:
    papers = _wanted(quiz, run, cumulative)
    if not run.whole_class:
        return f"keys/{format}-{papers[0].code}"
    added = f"-variants-{papers[0].version}-{papers[-1].version}" if 0 < len(papers) < len(quiz.papers) else ""
    return f"keys/{format}-{quiz.code}{added}"


def entries_of(pool: Pool, which: slice, quiz: Quiz, run: Run) -> Iterator[Entry]:
    """What a paper prints once, a section's instructions and the formulas, goes into each question that needs it."""
    instructions = quiz.form.sections[pool.slot.section].instructions
    before = (instructions,) if instructions else ()
    formulas = pool.slot.formulas if quiz.form.formula_sheet else {}
    after = tuple(f"{literal(name)}: ${latex}$" for name, latex in formulas.items())
    for paper, item in pool.variants[which]:
        question = item.variant.question
        letters = ascii_lowercase if len(question.parts) > 1 else [""]
        yield Entry(
            title=f"{pool.name}, variant {paper.version:03} ({paper.code})",
            fingerprint=item.variant.fingerprint,
            body=(*before, *question.body, *after),
            parts=tuple(map(Asked, letters, question.parts, item.part_points)),
            solution=() if run.solutions is False else question.solution,
            final=question.final,
            copy=pool.number if item.variant.fingerprint in pool.copies else 0,
        )


def quiz_title(quiz: Quiz) -> str:
    return one_line(quiz.form.title) or "Quiz"


def quiz_id(quiz: Quiz, run: Run, pools: Sequence[Pool]) -> str:
    """The identifier of a whole quiz, which changes with any of its questions."""
    content = blake2b(json.encode((quiz.form, run.solutions is False)))
    for pool in pools:
        content.update(json.encode([(item.variant.question, item.part_points) for _, item in pool.variants]))
    return digest(content.digest())
