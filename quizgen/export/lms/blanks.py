"""Blanks that are written `[name]` in the text and compared as strings, as in Canvas and Blackboard."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from quizgen.export.lms import fields, wording
from quizgen.export.lms.pools import Asked, Entry
from quizgen.export.lms.writer import Writer
from quizgen.questions.posed import NumericPart, SequencePart

WHOLE_NUMBERS = "<p><small>Type each answer as a whole number, with no point, comma or space.</small></p>"
_PLACE = "\0"  # no writer lets this character through


class Blank(NamedTuple):
    """For a number, `labels` are its spellings. For a menu they are what it offers."""

    name: str
    labels: Sequence[str]
    right: int


def bracketed(entry: Entry, writer: Writer, menu: Callable[[SequencePart], list[str]]) -> tuple[str, list[Blank]]:
    """The stem and its blanks, whose names occur nowhere else in it."""
    answers: list[tuple[Sequence[str], int]] = []

    def area(each: Asked) -> str:
        part = each.part
        if isinstance(part, NumericPart):
            answers.extend((_spellings(cell), 0) for cell in part.key)
            return fields.boxes(part, [_PLACE] * len(part.key), writer)
        assert isinstance(part, SequencePart)
        labels = menu(part)
        answers.extend((labels, pick) for pick in part.key)
        return fields.menus(part, labels, [_PLACE] * len(part.key), writer)

    stem, prefix = wording.stem(entry, writer, area), "box"
    while f"[{prefix}" in stem:
        prefix += "x"
    blanks = [Blank(f"{prefix}{number}", *answer) for number, answer in enumerate(answers, 1)]
    first, *rest = stem.split(_PLACE)
    return first + "".join([f"[{blank.name}]{after}" for blank, after in zip(blanks, rest, strict=True)]), blanks


def _spellings(whole: Decimal) -> list[str]:
    """The ways in which a student may fairly type or paste a whole number."""
    plain = [str(int(whole)), f"{int(whole):,}"]
    return list(dict.fromkeys([*plain, *(text.replace("-", "−") for text in plain)]))
