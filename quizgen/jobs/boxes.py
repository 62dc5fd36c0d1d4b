"""Answering on a screen: a question without its key, and what is typed into its boxes."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from quizgen.jobs.refusals import Refusal
from quizgen.marking.answers import LONGEST_ANSWER, as_text, left_empty, read_answer
from quizgen.marking.arithmetic import Unreadable
from quizgen.questions.posed import ChoicePart, NumericPart, Part, SequencePart, Variant, WrittenPart
from quizgen.quizzes.quiz import Item


def keyless(item: Item) -> Item:
    """Only what a printed paper shows. Whatever is made from this cannot give the key away."""
    question = item.variant.question
    bare = replace(question, parts=tuple(map(_keyless_part, question.parts)), solution=())
    return Item("", Variant("", 0, "", {}, {}, bare), item.part_points)


def _keyless_part(part: Part) -> Part:
    if isinstance(part, NumericPart):
        zeros = (Decimal(0),) * len(part.key)
        return replace(part, key=zeros, tolerance=zeros, mistakes=(), lowest=None, highest=None)
    if isinstance(part, ChoicePart):
        return replace(part, key=(), mistakes=(), reasons=())
    if isinstance(part, SequencePart):
        return replace(part, key=(0,) * box_count(part), mistakes=())
    return replace(part, key="", rubric=())


def box_count(part: Part) -> int:
    """For options, the most that can be ticked."""
    if isinstance(part, ChoicePart):
        return len(part.options) if part.kind == "choices" else 1
    if isinstance(part, NumericPart) or (isinstance(part, SequencePart) and not part.any_length):
        return len(part.key)
    return 1


def answer_in(part: Part, boxes: Sequence[str]) -> str:
    """The boxes' contents as one answer, as it would be typed in a responses sheet."""
    if len(boxes) > box_count(part):
        raise Refusal("An answer has more entries than its question has boxes.")
    filled = [*boxes, *[""] * (box_count(part) - len(boxes))]
    if isinstance(part, NumericPart) and part.kind == "grid":
        text = as_text(part, part.rows(filled))
    else:
        text = as_text(part, filled if len(filled) > 1 else filled[0])
    if max(len(text), sum(map(len, boxes))) > LONGEST_ANSWER:
        raise Refusal(f"An answer may have at most {LONGEST_ANSWER:,} characters.")
    return text


def doubt(part: Part, boxes: Sequence[str]) -> str:
    """Why the answer cannot be read, or nothing. The reader settles some spellings by the key, so it gets none."""
    text, part = answer_in(part, boxes), _keyless_part(part)
    try:
        if not isinstance(part, WrittenPart) and not left_empty(text):
            read_answer(part, text)
    except Unreadable as why:
        return str(why)
    return ""
