"""One question as a Canvas item, in the forms that both Classic and New Quizzes read."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from quizgen.export.lms import fields, wording
from quizgen.export.lms.blanks import WHOLE_NUMBERS, bracketed
from quizgen.export.lms.changes import CannotCarry, Note
from quizgen.export.lms.narrowing import is_one_number
from quizgen.export.lms.package import add
from quizgen.export.lms.pools import Entry
from quizgen.export.lms.writer import Writer
from quizgen.questions.posed import Cells, ChoicePart, Mistake, NumericPart, WrittenPart, asked

MOST_DECIMALS = 4
LONGEST_STEM = 16_000
"""Classic replaces a stem of over 16,384 characters with an error, and lengthens figures' addresses first."""
_ONE_NUMBER = "<p><small>Type one number, not a fraction.</small></p>"
_RESPONSE = "response1"


class _Item(NamedTuple):
    root: Element
    presentation: Element
    processing: Element


def item(entry: Entry, id: str, writer: Writer, note: Note) -> Element:
    """`entry` is already narrowed to one kind of answer."""
    last = entry.parts[-1]
    if isinstance(last.part, NumericPart) and is_one_number(entry):
        part = _scaled(last.part, note)
        if part is not last.part:
            entry = replace(entry, parts=(*entry.parts[:-1], replace(last, part=part)))
        made = _begun(entry, id, "numerical_question", wording.stem(entry, writer) + _ONE_NUMBER, writer)
        _numerical(made, part.key[0], part.tolerance[0], note)
    elif isinstance(last.part, ChoicePart):
        type = "multiple_choice_question" if last.part.kind == "choice" else "multiple_answers_question"
        made = _begun(entry, id, type, wording.stem(entry, writer), writer)
        _choice(made, last.part, writer)
    elif isinstance(last.part, WrittenPart):
        made = _begun(entry, id, "essay_question", wording.stem(entry, writer), writer)
        _box(made)
        add(_condition(made, "No"), "other")
    else:
        made = _blanks(entry, id, writer)
    return made.root


def _begun(entry: Entry, id: str, type: str, stem: str, writer: Writer) -> _Item:
    if len(stem) > LONGEST_STEM:
        raise CannotCarry(f"its text is longer than {LONGEST_STEM:,} characters, which Classic Quizzes would discard.")
    root = Element("item", ident=id, title=entry.title)
    metadata = add(add(root, "itemmetadata"), "qtimetadata")
    for label, value in (("question_type", type), ("points_possible", f"{entry.points:f}")):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", value)
    made = _Item(root, add(root, "presentation"), add(root, "resprocessing"))
    _material(made.presentation, f"<div>{stem}</div>")  # in one piece: New Quizzes drops any later ones
    add(add(made.processing, "outcomes"), "decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    add(_condition(made, "Yes"), "other")
    _feedback(made, "general_fb", wording.feedback(entry, writer))
    return made


def _material(parent: Element, text: str, type: str = "text/html") -> None:
    add(add(parent, "material"), "mattext", text, texttype=type)


def _condition(made: _Item, go_on: str) -> Element:
    return add(add(made.processing, "respcondition", **{"continue": go_on}), "conditionvar")


def _feedback(made: _Item, id: str, html: str) -> None:
    """For the latest condition."""
    add(made.processing[-1], "displayfeedback", feedbacktype="Response", linkrefid=id)
    _material(add(add(made.root, "itemfeedback", ident=id), "flow_mat"), f"<div>{html}</div>")


def _score(made: _Item, action: str = "Set", score: str = "100") -> None:
    """For the latest condition."""
    add(made.processing[-1], "setvar", score, action=action, varname="SCORE")


def _box(made: _Item, **type: str) -> None:
    response = add(made.presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", **type), "response_label", ident="answer1")


def _scaled(part: NumericPart, note: Note) -> NumericPart:
    decimals = max(-int(value.normalize().as_tuple().exponent) for value in (*part.key, *part.tolerance))
    if decimals <= MOST_DECIMALS:
        return part
    note(f"Numbers keep only {MOST_DECIMALS} decimals, so a smaller answer is asked multiplied by a power of ten.")
    power = -((MOST_DECIMALS - decimals) // 3) * 3

    def scaled(cells: Cells) -> Cells:
        return tuple(cell.scaleb(power) for cell in cells)

    return replace(
        part,
        prompt=f"{asked(part)} **Multiply your answer by $10^{{{power}}}$, and enter the result.**",
        precision="",
        key=scaled(part.key),
        tolerance=scaled(part.tolerance),
        mistakes=tuple(Mistake(scaled(each.answer), each.diagnoses) for each in part.mistakes),
    )


def _numerical(made: _Item, key: Decimal, tolerance: Decimal, note: Note) -> None:
    """Every answer listed is fully right in Canvas, so the named mistakes stay in the general feedback."""
    if abs(key) <= tolerance:
        note("Classic Quizzes reads text that is not a number as 0, so it marks such text right where 0 is accepted.")
    _box(made, fibtype="Decimal")
    bounds = _condition(made, "No")
    if not tolerance:  # New Quizzes keeps a range as written, but an exact key must take this form
        either = add(bounds, "or")
        add(either, "varequal", f"{key.normalize():f}", respident=_RESPONSE)
        bounds = add(either, "and")
    add(bounds, "vargte", f"{(key - tolerance).normalize():f}", respident=_RESPONSE)
    add(bounds, "varlte", f"{(key + tolerance).normalize():f}", respident=_RESPONSE)
    _score(made)


def _labels(response: Element, ids: Iterable[str], texts: Iterable[str], type: str) -> None:
    choices = add(response, "render_choice")
    for id, text in zip(ids, texts):
        _material(add(choices, "response_label", ident=id), text, type)


def _choice(made: _Item, part: ChoicePart, writer: Writer) -> None:
    # Classic sorts feedback by the words in its identifier, so these are numbers.
    ids = [str(1001 + index) for index in range(len(part.options))]
    cardinality = "Single" if part.kind == "choice" else "Multiple"
    response = add(made.presentation, "response_lid", ident=_RESPONSE, rcardinality=cardinality)
    _labels(response, ids, [f"<p>{writer.inline(option)}</p>" for option in part.options], "text/html")
    for index, id in enumerate(ids):
        if why := fields.option_feedback(part, index):
            add(_condition(made, "Yes"), "varequal", id, respident=_RESPONSE)
            _feedback(made, f"{id}_fb", writer.inline(why))
    right = _condition(made, "No")
    if part.kind == "choice":
        add(right, "varequal", ids[part.key[0]], respident=_RESPONSE)
    else:
        every = add(right, "and")
        for index, id in enumerate(ids):
            add(every if index in part.key else add(every, "not"), "varequal", id, respident=_RESPONSE)
    _score(made)


def _blanks(entry: Entry, id: str, writer: Writer) -> _Item:
    """Typed blanks accept every one of their labels, and menus only the one in the condition."""
    stem, blanks = bracketed(entry, writer, fields.menu)
    typed = isinstance(entry.parts[-1].part, NumericPart)
    type = "fill_in_multiple_blanks_question" if typed else "multiple_dropdowns_question"
    made, numbers = _begun(entry, id, type, stem + WHOLE_NUMBERS * typed, writer), count(1001)
    for blank, share in zip(blanks, fields.shares(Decimal(100), len(blanks))):
        ids = [str(next(numbers)) for _ in blank.labels]
        response = add(made.presentation, "response_lid", ident=f"response_{blank.name}")
        add(add(response, "material"), "mattext", blank.name)
        _labels(response, ids, blank.labels, "text/plain")
        add(_condition(made, "Yes"), "varequal", ids[blank.right], respident=f"response_{blank.name}")
        _score(made, "Add", f"{share:f}")
    return made
