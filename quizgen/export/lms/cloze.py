"""Moodle's embedded answers: `{weight:TYPE:=right~%0%wrong#feedback}` in the text of a question."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from html import escape
from math import lcm

from quizgen.export.lms import fields
from quizgen.export.lms.pools import Asked
from quizgen.export.lms.writer import Writer
from quizgen.questions.posed import ChoicePart, NumericPart, SequencePart

_NARROWEST_BOX = 6


def weights(parts: Sequence[Asked]) -> dict[str, int]:
    """The weight of each field of a part, by the part's name. Moodle shows `{0.5:...}` as text, answer and all."""
    whole = _whole_weights(tuple((asked.points, field_count(asked)) for asked in parts))
    return {asked.part.name: weight for asked, weight in zip(parts, whole)}


@lru_cache(maxsize=256)
def _whole_weights(points_and_fields: tuple[tuple[Decimal, int], ...]) -> list[int]:
    shares = [Fraction(points) / count for points, count in points_and_fields]
    scale = lcm(*(share.denominator for share in shares))
    return [int(share * scale) for share in shares]


def field_count(asked: Asked) -> int:
    return 1 if isinstance(asked.part, ChoicePart) else len(asked.part.key)


def area(part: NumericPart | ChoicePart | SequencePart, weight: int, writer: Writer) -> str:
    if isinstance(part, NumericPart):
        return fields.boxes(part, _numbers(part, weight, writer), writer)
    if isinstance(part, ChoicePart):
        options = [
            _alternative(index in part.key, writer.inline(option), writer.inline(fields.option_feedback(part, index)))
            for index, option in enumerate(part.options)
        ]
        return f"<div>{_field(weight, 'MULTICHOICE_V' if part.kind == 'choice' else 'MULTIRESPONSE', options)}</div>"
    labels = fields.menu(part)
    menus = [
        _field(weight, "MULTICHOICE", [_alternative(at == key, escape(text, False)) for at, text in enumerate(labels)])
        for key in part.key
    ]
    return fields.menus(part, labels, menus, writer)


def wrong_values(part: NumericPart) -> dict[int, list[tuple[Decimal, Decimal, str]]]:
    """By cell: the named mistakes that first show there, each with its tolerance and diagnosis."""
    found: dict[int, dict[Decimal, list[str]]] = {}
    for mistake in part.mistakes:
        for cell, (value, key, tolerance) in enumerate(zip(mistake.answer, part.key, part.tolerance)):
            if abs(value - key) > tolerance:
                found.setdefault(cell, {}).setdefault(value, []).append(mistake.diagnosis)
                break
    return {cell: list(_best_first(part, cell, values)) for cell, values in found.items()}


def _best_first(
    part: NumericPart, cell: int, found: dict[Decimal, list[str]]
) -> Iterator[tuple[Decimal, Decimal, str]]:
    """Moodle takes the first match, and the ranges of two mistakes may overlap."""
    # One cell may agree with a wrong method by chance.
    hedge = "Perhaps: " * (len(part.key) > 1)
    loose = [(value, fields.slack(part, cell, value), hedge + " Or: ".join(why)) for value, why in found.items()]
    for index, (value, _, diagnosis) in enumerate(loose):
        if any(abs(value - other) <= slack for other, slack, _ in loose[:index]):
            yield value, Decimal(0), diagnosis
    yield from loose


def _numbers(part: NumericPart, weight: int, writer: Writer) -> list[str]:
    # A box is as wide as its longest listed answer. One long wrong answer in each keeps that from hinting at the key.
    values = [*part.key, *(value for mistake in part.mistakes for value in mistake.answer)]
    padding = "%0%-" + "9" * max(_NARROWEST_BOX - 1, *(len(f"{value:f}") for value in values))
    boxes, mistakes = [], wrong_values(part)
    for cell, (key, tolerance) in enumerate(zip(part.key, part.tolerance)):
        wrong = [
            f"%0%{value:f}:{slack:f}#{_escaped(writer.inline(diagnosis))}"
            for value, slack, diagnosis in mistakes.get(cell, ())
        ]
        boxes.append(_field(weight, "NUMERICAL", [f"={key:f}:{tolerance:f}", *wrong, f"{padding}:0"]))
    return boxes


def _field(weight: int, type: str, alternatives: Sequence[str]) -> str:
    return f"{{{weight}:{type}:{'~'.join(alternatives)}}}"


def _alternative(right: bool, html: str, feedback: str = "") -> str:
    """A wrong one says `%0%`, so that text which starts with `=` or `%` cannot make it right."""
    return f"{'=' if right else '%0%'}{_escaped(html)}{'#' * bool(feedback)}{_escaped(feedback)}"


@lru_cache(maxsize=1024)
def _escaped(html: str) -> str:
    """Moodle decodes entities once, and then takes the backslash from `\\}` and `\\#` but from nothing else."""
    html = html.replace("~", "&#126;")
    html = f"{html[:-1]}&#92;" if html.endswith("\\") else html
    return html.replace("&", "&amp;").replace("#", r"\#").replace("}", r"\}")
