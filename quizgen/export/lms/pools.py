"""A quiz as an LMS sees it: for each slot, a pool of distinct variants from which one is drawn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from hashlib import blake2b
from string import ascii_lowercase

from msgspec import Struct, json

from quizgen.export.interface import Run
from quizgen.questions.blocks import Block, literal
from quizgen.questions.posed import Part
from quizgen.quizzes.quiz import Item, Paper, Quiz, Slot

# XML 1.0 has no way to write these, and one of them makes an importer refuse the whole file.
UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Asked(Struct, frozen=True):
    """A part with its printed letter. One with no points is shown only so that a later part makes sense."""

    letter: str
    part: Part
    points: Decimal


class Entry(Struct, frozen=True):
    """One question in the LMS."""

    title: str
    fingerprint: str
    body: tuple[Block, ...]
    parts: tuple[Asked, ...]
    solution: tuple[Block, ...]
    final: int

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

    @property
    def topic(self) -> str:
        return self.slot.template.partition("/")[0]

    @property
    def points(self) -> Decimal:
        return self.variants[0][1].points


def one_line(text: str) -> str:
    return " ".join(UNWRITABLE.sub("", text).split())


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
            if paper.code in wanted and (item.variant.fingerprint not in seen or item.slot not in started):
                pools[item.slot].variants.append((paper, item))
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


def entries_of(pool: Pool, quiz: Quiz, run: Run) -> Iterator[Entry]:
    """What a paper prints once, a section's instructions and the formulas, goes into each question that needs it."""
    instructions = quiz.form.sections[pool.slot.section].instructions
    before = (instructions,) if instructions else ()
    formulas = pool.slot.formulas if quiz.form.formula_sheet else {}
    after = tuple(f"{literal(name)}: ${latex}$" for name, latex in formulas.items())
    for paper, item in pool.variants:
        question = item.variant.question
        letters = ascii_lowercase if len(question.parts) > 1 else [""]
        yield Entry(
            title=f"{pool.name}, variant {paper.version:03} ({paper.code})",
            fingerprint=item.variant.fingerprint,
            body=(*before, *question.body, *after),
            parts=tuple(map(Asked, letters, question.parts, item.part_points)),
            solution=() if run.solutions is False else question.solution,
            final=question.final,
        )


class Ids:
    """Identifiers made from content alone. Canvas overwrites a question whose identifier it already has."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def of(self, entry: Entry) -> str:
        id = digest(json.encode((entry.body, entry.parts, entry.solution)))
        while id in self._given:  # a blueprint may pin one question twice
            id = digest(id.encode())
        self._given.add(id)
        return id


def quiz_id(quiz: Quiz, run: Run, pools: Sequence[Pool]) -> str:
    """The identifier of a whole quiz, which changes with any of its questions."""
    content = blake2b(json.encode((quiz.form, run.solutions is False)))
    for pool in pools:
        content.update(json.encode([(item.variant.question, item.part_points) for _, item in pool.variants]))
    return digest(content.digest())


def digest(content: bytes) -> str:
    """It starts with a letter and holds only letters, digits and `_`, which every LMS keeps as they are."""
    return f"qg_{blake2b(content, digest_size=10).hexdigest()}"
