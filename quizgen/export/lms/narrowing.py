"""Fitting a question to a format whose items take one kind of answer."""

from dataclasses import dataclass
from decimal import Decimal

from msgspec.structs import replace

from quizgen.export.lms.changes import PER_POSITION, CannotCarry, Note
from quizgen.export.lms.fields import of_fixed_length
from quizgen.export.lms.pools import Asked, Entry, Pool
from quizgen.questions.chance import Chance
from quizgen.questions.distractors import as_choice
from quizgen.questions.posed import ChoicePart, NumericPart, Part, SequencePart


@dataclass(frozen=True)
class Room:
    """What one item can hold: a number with a range, or so many blanks that are compared as text."""

    number: bool
    blanks: float


def _is_whole(part: Part) -> bool:
    return isinstance(part, NumericPart) and not part.precision and all(cell == int(cell) for cell in part.key)


class Narrower:
    """The versions of an exam's slot are all asked in one way, so that no student gets the easier form."""

    def __init__(self, pool: Pool, room: Room) -> None:
        self._room = room
        alike = pool.variants if pool.slot.structure else []
        self._not_whole = {
            part.name for _, item in alike for part in item.variant.question.parts if not _is_whole(part)
        }

    def fitted(self, entry: Entry, note: Note) -> Entry:
        """Either all the marked parts are whole numbers for blanks, or only one part is marked."""
        if len(entry.parts) > 1:
            if self._fit_blanks([each.part for each in entry.parts]):
                if len({each.points / len(each.part.key) for each in entry.parts}) > 1:
                    note("Every blank carries the same marks, so the parts are not weighted as on paper.")
                return entry
            note("An item takes one answer, so only the final part is asked, for all the question's marks.")
        *before, last = entry.parts[: entry.final + 1]
        part = self._part(last.part, entry.fingerprint, note)
        if part is last.part and len(entry.parts) == 1:
            return entry
        context = [replace(each, points=Decimal(0)) for each in before]
        return replace(entry, parts=(*context, Asked(last.letter, part, entry.points)))

    def _fit_blanks(self, parts: list[Part]) -> bool:
        whole = all(_is_whole(part) and part.name not in self._not_whole for part in parts)
        return whole and sum(len(part.key) for part in parts) <= self._room.blanks

    def _part(self, part: Part, fingerprint: str, note: Note) -> Part:
        if isinstance(part, SequencePart):
            if part.kind == "sequence":
                note(PER_POSITION)
            return of_fixed_length(part)
        if not isinstance(part, NumericPart) or (self._room.number and len(part.key) == 1) or self._fit_blanks([part]):
            return part
        if not self._room.number:
            note("There is no numeric question type, so numbers are asked as multiple choice.")
        elif len(part.key) > self._room.blanks:
            note(f"An item has at most {self._room.blanks} blanks, so a larger answer is asked as multiple choice.")
        else:
            note("Blanks are compared as text, so an answer of several decimals is asked as multiple choice.")
        choice = as_choice(part, Chance(fingerprint))
        if not isinstance(choice, ChoicePart) or len(choice.options) < 2:
            raise CannotCarry("it must be asked as multiple choice, and has no wrong answer to offer.")
        return choice


def is_one_number(entry: Entry) -> bool:
    first, *others = entry.marked
    return not others and isinstance(first.part, NumericPart) and len(first.part.key) == 1
