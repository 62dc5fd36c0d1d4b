"""Fitting a question to a format whose items take one kind of answer."""

from dataclasses import dataclass
from decimal import Decimal

from msgspec.structs import replace

from quizgen.export.lms.converting import PER_POSITION, CannotCarry, Note
from quizgen.export.lms.fields import of_fixed_length
from quizgen.export.lms.pools import Asked, Entry, Pool, is_whole
from quizgen.questions.chance import Chance
from quizgen.questions.distractors import as_choice
from quizgen.questions.posed import ChoicePart, NumericPart, Part, SequencePart


@dataclass(frozen=True)
class Room:
    """What one item can hold: a number with a range, or so many blanks that are compared as text."""

    number: bool
    blanks: float


def narrowed(entry: Entry, pool: Pool, room: Room, note: Note) -> Entry:
    """Either all the marked parts are whole numbers for blanks, or only one part is marked."""
    if len(entry.parts) > 1:
        if _fit_blanks([each.part for each in entry.parts], pool, room):
            if len({each.points / len(each.part.key) for each in entry.parts}) > 1:
                note("Every blank carries the same marks, so the parts are not weighted as on paper.")
            return entry
        note("An item takes one answer, so only the final part is asked, for all the question's marks.")
    *before, last = entry.parts[: entry.final + 1]
    part = last.part
    if isinstance(part, SequencePart) and part.kind == "sequence":
        note(PER_POSITION)
        part = of_fixed_length(part)
    elif isinstance(part, NumericPart) and not (
        (room.number and len(part.key) == 1) or _fit_blanks([part], pool, room)
    ):
        part = _as_choice(part, entry.fingerprint, room, note)
    context = [replace(each, points=Decimal(0)) for each in before]
    return replace(entry, parts=(*context, Asked(last.letter, part, entry.points)))


def _fit_blanks(parts: list[Part], pool: Pool, room: Room) -> bool:
    """The versions of an exam's slot are all asked in one way, so that no student gets the easier form."""
    whole = all(is_whole(part) and part.name not in pool.not_always_whole for part in parts)
    return whole and sum(len(part.key) for part in parts) <= room.blanks


def _as_choice(part: NumericPart, fingerprint: str, room: Room, note: Note) -> Part:
    if not room.number:
        note("There is no numeric question type, so numbers are asked as multiple choice.")
    elif len(part.key) > room.blanks:
        note(f"An item has at most {room.blanks} blanks, so a larger answer is asked as multiple choice.")
    else:
        note("Blanks are compared as text, so an answer of several decimal numbers is asked as multiple choice.")
    choice = as_choice(part, Chance(fingerprint))
    if not isinstance(choice, ChoicePart) or len(choice.options) < 2:
        raise CannotCarry("it must be asked as multiple choice, and has no wrong answer to offer.")
    return choice


def is_one_number(entry: Entry) -> bool:
    first, *others = entry.marked
    return not others and isinstance(first.part, NumericPart) and len(first.part.key) == 1
