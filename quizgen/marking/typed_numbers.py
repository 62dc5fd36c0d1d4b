"""A number, shape, vector or grid as people type it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from quizgen.marking.arithmetic import Unreadable, evaluate
from quizgen.questions.grading import grade
from quizgen.questions.numbers import plural
from quizgen.questions.posed import NumericPart

Value = Fraction | Decimal
"""A plain decimal stays one, as it compares with a key several times faster."""

GAPS = ("_", "-")
"""Either stands for one box that was left empty."""

_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?")
_THOUSANDS = r"[1-9]\d{0,2}(?:%s\d{3})+"
_GROUPED = re.compile(r"[-+]?(?:%s)(?:[.,]\d+)?" % "|".join(_THOUSANDS % gap for gap in " '_"))  # noqa: UP031
_WITH_COMMAS = re.compile(_THOUSANDS % "," + r"(?:\.\d*)?|[1-9]\d?(?:,\d\d)+,\d{3}")  # the second is Indian: 1,00,000
_WITH_POINTS = re.compile(_THOUSANDS % r"\." + r"(?:,\d+)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_LEAD_IN = re.compile(r"^(?:[^\W\d]\w{0,15} ?[=≈]|[=≈~]) ?")
_UNIT = re.compile(r"(?<=[\d)]) ?([a-z]{2,}[a-z -]*)$")
_QUOTED_BOX = re.compile(r"“[^“”]*[ ,;|x×][^“”]*”")
_ROUND_BRACKETS = str.maketrans("[]{}", "()()")
_SCALES = {"thousand", "million", "billion", "thousands", "millions", "billions", "pi"}
_DATE_SERIALS = range(43_000, 55_000)  # how spreadsheets count the days from 2017 to 2050


def read_numbers(part: NumericPart, text: str) -> list[Value | None]:
    """Row by row, with None for a box left empty. `text` is tidied and in lower case."""
    if _QUOTED_BOX.search(text):
        raise Unreadable("one box holds several numbers")
    text = _LEAD_IN.sub("", text).removesuffix(".")
    if text[-1:].isalpha() and (unit := _UNIT.search(text)) and _is_unit(unit[1], part):
        text = text[: unit.start()]
    if part.kind == "number":
        return [_checked(part, _number(text, part, 0))]
    cells = _cells(part, text)
    return [None if cell in GAPS else _number(cell, part, index) for index, cell in enumerate(cells)]


def _is_unit(words: str, part: NumericPart) -> bool:
    """Only the question's own words may follow a number. Another unit would change its value."""
    asked = {word.removesuffix("s") for word in re.findall(r"[a-z]+", part.prompt.lower())}
    return all(word.removesuffix("s") in asked and word not in _SCALES for word in re.findall(r"[a-z]+", words))


def _checked(part: NumericPart, value: Value) -> Value:
    """Refuse a wrong number that may be a right one in disguise."""
    serial = 0 < part.key[0] <= 31 and value == int(value) and int(value) in _DATE_SERIALS
    percent = part.proportion and 1 < value <= 100
    if (serial or percent) and not _known(part, value):
        if serial:
            raise Unreadable("it may be a fraction that a spreadsheet turned into a date's number")
        if grade(part, [value / 100]).credit:
            raise Unreadable("a proportion is asked, and this may be a percentage without its sign")
    return value


def _known(part: NumericPart, value: Value) -> bool:
    verdict = grade(part, [value])
    return bool(verdict.credit or verdict.diagnoses)


def _number(text: str, part: NumericPart, index: int) -> Value:
    if _PLAIN.fullmatch(text) and not (abs(part.key[index]) >= 1000 and _EITHER_WAY.fullmatch(text)):
        return Decimal(text)
    if text.endswith("%"):
        if not part.proportion and not re.search(r"percent|per cent|%", part.prompt, re.I):
            raise Unreadable("it is a percentage, and none is asked")
        value = evaluate(_with_points(text[:-1]))
        return value / 100 if part.proportion else value
    if found := _EITHER_WAY.fullmatch(text):
        return _thousands_or_decimals(text, found[1], part, index)
    if _GROUPED.fullmatch(text):
        text = re.sub("[ '_]", "", text).replace(",", ".")
    return evaluate(_with_points(re.sub(r"×|x(?= ?10 ?\^)", "*", text)))


def _with_points(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        digits = found[0]
        if _WITH_COMMAS.fullmatch(digits):
            if _EITHER_WAY.fullmatch(digits):
                raise Unreadable(f"the comma in {digits} may mark thousands or decimals")
            return digits.replace(",", "")
        if _WITH_POINTS.fullmatch(digits) and not _EITHER_WAY.fullmatch(digits):
            digits = digits.replace(".", "")
        if digits.count(",") + digits.count(".") > 1 or digits.endswith(","):
            raise Unreadable("it is not one number")
        return digits.replace(",", ".")

    return re.sub(r"[\d.,]+", plain, text)


def _thousands_or_decimals(text: str, mark: str, part: NumericPart, index: int) -> Fraction:
    """1,792 and 1.792 mean different things in different countries. What the part asks for settles most cases."""
    large = Fraction(int(text.replace(mark, "")))
    small, key = large / 1000, Fraction(part.key[index])
    if mark == ".":
        if abs(large - key) > part.tolerance[index] or any(each.answer[index] == small for each in part.mistakes):
            return small
    elif not part.precision and key.denominator == 1 and small != key:
        return large
    else:
        expected = [key, *(Fraction(mistake.answer[index]) for mistake in part.mistakes)]
        for targets in (expected[:1], expected):
            near = [
                value for value in (small, large) if any(abs(at) / 10 < abs(value) < abs(at) * 10 for at in targets)
            ]
            if len(near) == 1:
                return near[0]
    raise Unreadable(f"it may mean {large} or {float(small):g}")


def _cells(part: NumericPart, text: str) -> list[str]:
    """A slash divides. Only if that leaves a grid short, and it then has every row whole, does ` / ` end a row."""
    try:
        return _split(part, text)
    except Unreadable:
        rows = text.split(" / ")
        if part.kind == "grid" and part.columns > 1 and len(rows) * part.columns == len(part.key):
            one_row = replace(part, kind="vector", key=part.key[: part.columns])
            with suppress(Unreadable):
                return [cell for row in rows for cell in _split(one_row, row)]
        raise


def _split(part: NumericPart, text: str) -> list[str]:
    if part.kind == "shape":
        text = re.sub(r" ?(?:[x×*]|by) ?", " ", text)
    text = re.sub(r" ?([/*^×]) ?", r"\1", text)
    text = re.sub(r" (?=%)", "", text)
    rows = [row.strip(" ,") for row in re.split(r"[;\n|]", _without_brackets(text)) if row.strip(" ,")]
    # A comma with no space after it belongs to a number, unless the count then comes out wrong.
    counts = []
    for between in (r" *, +| +,? *|(?<!\d),|,(?!\d)", r"[ ,]+"):
        split = [re.split(between, row) for row in rows]
        if _fits(part, split):
            return [cell for row in split for cell in row]
        counts.append(sum(map(len, split)))
    height = len(part.key) // part.columns
    wanted = f"{plural(height, 'row')} of {part.columns}" if part.kind == "grid" else str(len(part.key))
    if not re.search(r"[\d_π]|\b(?:pi|e)\b", text):
        raise Unreadable("it holds no number")
    if len(part.key) in counts:
        raise Unreadable(f"its rows are not {wanted}")
    raise Unreadable(f"it has {plural(counts[0], 'value')}, and the answer has {wanted}; type _ for an empty box")


def _fits(part: NumericPart, rows: Sequence[Sequence[str]]) -> bool:
    if sum(map(len, rows)) != len(part.key):
        return False
    return part.kind != "grid" or len(rows) in (1, len(part.key)) or all(len(row) == part.columns for row in rows)


def _without_brackets(text: str) -> str:
    """Brackets around a list end a row. Those around one value, as in sqrt(2), stay."""
    text = text.translate(_ROUND_BRACKETS)
    if "(" not in text:
        return text
    letters = list(text)
    opened: list[int] = []
    last_separator = -1
    for at, letter in enumerate(letters):
        if letter == "(":
            opened.append(at)
        elif letter in " ,;\n|":
            last_separator = at
        elif letter == ")" and opened and (start := opened.pop()) < last_separator:
            before = letters[start - 1] if start else " "
            if not before.isalpha() and before not in "√/*^":
                letters[start] = letters[at] = ";"
    return "".join(letters)
