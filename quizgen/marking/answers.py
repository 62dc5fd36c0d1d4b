"""What a typed answer means. Whatever could be read in two ways is refused, for a person to look at."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from quizgen.marking.arithmetic import Unreadable, evaluate
from quizgen.marking.tidying import tidied
from quizgen.marking.typed_numbers import Value, read_numbers
from quizgen.marking.typed_picks import read_choice, read_sequence
from quizgen.questions.errors import QuizgenError
from quizgen.questions.posed import ChoicePart, NumericPart, Part, Picks, SequencePart

LONGEST_ANSWER = 4_000
"""In characters. It holds for written answers too."""

Closed = NumericPart | ChoicePart | SequencePart
"""A part that can be marked without a person."""
Reading = list[Value | None] | Picks
Typed = str | int | float | Decimal | Fraction | Sequence["Typed"] | None
"""An answer as text, or as the contents of its boxes: a list, or a list of rows."""

_LEFT_EMPTY = {"", "-", "--", "–", "—", "−", "_", "blank"}
_AWARD = re.compile(r"(.{1,40}?) ?(pts?|marks?|points?)\.?", re.I)
_AMOUNT = r"(?:\d{1,6}(?:[.,]\d{0,15})?|[.,]\d{1,15})"
_OUT_OF = re.compile(rf"({_AMOUNT}) ?/ ?({_AMOUNT})")
_BARE_AWARD = re.compile(rf"[-−+]?{_AMOUNT}|\d? ?[½¼¾]|{_OUT_OF.pattern}")
_DATE = re.compile(
    r"\d{1,4}([-/])\d{1,2}\1\d{1,4}(?:[ t].*)?|(?!0\.)\d\d?\.\d\d?\.(?:\d\d|\d{4})?|0\d[-/]\d+|\d\d?[-/]0\d|\d\d?-(?:\d\d?|\d{4})"
    r"|(?:\d\d?[-./ ]*)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[-./, \d]*|.*\d:\d\d.*"
)
_BETWEEN_NUMBERS = re.compile(r"(?<=[\d.,])\s+(?=[.,]?\d)(?!\d{3}(?!\d))")  # but not within 1 024
_BETWEEN_VALUES = re.compile(r"[;|]|,(?!\d)")  # a comma before a digit may belong to a number
_BETWEEN_SIZES = re.compile(rf"{_BETWEEN_VALUES.pattern}|(?<=\d) ?[x×] ?(?=\d)", re.I)
_A_DATE = "it looks like a date or a time, which a spreadsheet may have made of the answer"


def left_empty(text: str) -> bool:
    return text.strip().lower() in _LEFT_EMPTY


def within_limit(text: str, label: str) -> str:
    if len(text) > LONGEST_ANSWER:
        raise QuizgenError(f"the answer to {label} has more than {LONGEST_ANSWER:,} characters, which is the limit.")
    return text


def read_answer(part: Closed, text: str) -> Reading:
    """Numbers row by row, or the indices of the options or items. Raises `Unreadable`."""
    if len(text) > LONGEST_ANSWER:
        raise Unreadable(f"an answer may have at most {LONGEST_ANSWER:,} characters")
    text = tidied(text)
    if text and not text.strip("? "):
        raise Unreadable("it is only a question mark; type the answer, or - for none")
    if isinstance(part, NumericPart):
        if _DATE.fullmatch(text.lower()):
            raise Unreadable(_A_DATE)
        return read_numbers(part, text.lower())
    try:
        return read_choice(part, text) if isinstance(part, ChoicePart) else read_sequence(part, text)
    except Unreadable:
        if _DATE.fullmatch(text.lower()):
            raise Unreadable(_A_DATE) from None
        raise


def is_award(part: Part, text: str) -> bool:
    """In a marker's sheet: `2 pts`, or for a written answer just `2` or `2/4`.

    Where the question asks how many points there are, `2 points` is an answer.
    """
    if part.kind == "written" and _BARE_AWARD.fullmatch(text):
        return True
    found = _AWARD.fullmatch(text) if text[-1:].lower() in "stk." else None
    if not found or not re.fullmatch(r"[-−+\d.,/½¼¾ ]+", found[1]):
        return False
    return (
        part.kind == "written" or found[2].lower() in ("pt", "pts") or found[2].lower()[:4] not in part.prompt.lower()
    )


def read_award(text: str, most: Decimal) -> Fraction:
    found = _AWARD.fullmatch(text)
    amount = tidied(found[1] if found else text).replace(",", ".")
    if (share := _OUT_OF.fullmatch(amount)) and most != 1:  # of one mark, both readings give the same
        # 3/4 is 3 out of 4 and 3/4 pts is a fraction, each only where the part's worth does not suggest the other.
        if (Decimal(share[2]) == most) == bool(found):
            raise Unreadable(f"it may be a fraction or a score; type one number from 0 to {most}")
        amount = amount if found else share[1]
    points = evaluate(amount)
    if not 0 <= points <= most:
        raise Unreadable(f"this part takes 0 to {most} pts")
    return points


def as_text(part: Part, value: Typed) -> str:
    """A Python value as a person would type it."""
    if value is None:
        return ""
    if isinstance(value, str) or not isinstance(value, Sequence):
        return str(value).strip()
    typed = [
        ["" if cell is None else str(cell).strip() for cell in (row if isinstance(row, list | tuple) else [row])]
        for row in value
    ]
    if isinstance(part, NumericPart):
        first, *others = [cell for row in typed for cell in row] or [""]
        if not any(others) and len(_values_in(part, first)) == len(part.key) > 1:
            return first  # the whole answer, typed into the first box
        typed = [[_boxed_number(part, cell) for cell in row] for row in typed]
    rows = [" ".join(cell or "_" for cell in row) for row in typed]
    if part.kind == "choices":
        rows = [row for row in rows if row != "_"]
    return "; ".join(rows) if "".join(rows).strip("_ ") else ""


def _values_in(part: NumericPart, box: str) -> list[str]:
    between = _BETWEEN_SIZES if part.kind == "shape" else _BETWEEN_VALUES
    return [each for each in between.split(box) if each.strip()]


def _boxed_number(part: NumericPart, box: str) -> str:
    """Without its spaces, which would end the number. Where 1 1/2 would then be 11/2, it is quoted and so refused."""
    if _BETWEEN_NUMBERS.search(box) or len(_values_in(part, box)) > 1:
        return f"“{' '.join(box.split())}”"
    return "".join(box.split())
