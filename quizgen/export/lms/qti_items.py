"""One question as a QTI 2.1 item, which can ask every part and mark it as the paper does."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element, fromstring

from msgspec.structs import replace

from quizgen.export.lms import fields, wording
from quizgen.export.lms.formulas import MATHML
from quizgen.export.lms.package import add
from quizgen.export.lms.pools import Asked, Entry
from quizgen.export.lms.writer import Writer
from quizgen.questions.posed import ChoicePart, NumericPart, SequencePart, WrittenPart

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
STYLESHEET = "quizgen.css"
_BOX_LENGTH = "10"


def item(entry: Entry, id: str, writer: Writer) -> Element:
    root = Element(
        "assessmentItem", xmlns=NAMESPACE, identifier=id, title=entry.title, adaptive="false", timeDependent="false"
    )
    entry = replace(entry, parts=tuple(replace(each, part=fields.of_fixed_length(each.part)) for each in entry.parts))
    parts = _Parts(root, writer)
    numbers = any(isinstance(each.part, NumericPart) for each in entry.parts)
    body = parsed("itemBody", wording.stem(entry, writer, parts.area) + wording.DECIMALS * numbers)
    for place, interaction in zip(list(body.iter("place")), parts.interactions, strict=True):
        place.tag = interaction.tag
        place.attrib.update(interaction.attrib)
        place.extend(interaction)
    declare_scores(root, entry.points)
    add(root, "outcomeDeclaration", identifier="FEEDBACK", cardinality="multiple", baseType="identifier")
    add(root, "stylesheet", href=STYLESHEET, type="text/css")
    root.extend([body, parts.processing, *parts.diagnoses])
    root.append(_modal("solution", wording.feedback(entry, writer, diagnosed=(NumericPart,))))
    return root


def declare_scores(parent: Element, most: Decimal) -> None:
    for name, value in (("SCORE", "0"), ("MAXSCORE", f"{most:f}")):
        outcome = add(parent, "outcomeDeclaration", identifier=name, cardinality="single", baseType="float")
        add(add(outcome, "defaultValue"), "value", value)


def parsed(tag: str, xhtml: str, **attributes: str) -> Element:
    """Namespaces are kept as plain attributes, since players look for `<math>` with no prefix."""
    element = fromstring(f"<{tag}>{xhtml}</{tag}>".replace(f'<math xmlns="{MATHML}"', "<math"))
    for math in element.iter("math"):
        math.set("xmlns", MATHML)
    element.attrib.update(attributes)
    for numbered in element.iter("ol"):
        numbered.attrib.pop("start", None)  # not in the schema
    return element


def _modal(id: str, xhtml: str) -> Element:
    return parsed("modalFeedback", xhtml, outcomeIdentifier="FEEDBACK", identifier=id, showHide="show")


def _operation(tag: str, *operands: Element, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.extend(operands)
    return element


def _value(type: str, text: str) -> Element:
    element = Element("baseValue", baseType=type)
    element.text = text
    return element


def _variable(name: str) -> Element:
    return Element("variable", identifier=name)


def _near(name: str, target: Element, value: Decimal, tolerance: Decimal) -> Element:
    """The range lies around the first operand. OpenOlat reads a tolerance only when both sides are given."""
    if not tolerance:
        return _operation("equal", target, _variable(name), toleranceMode="exact")
    side = f"{fields.float_safe(value, tolerance):f}"
    return _operation("equal", target, _variable(name), toleranceMode="absolute", tolerance=f"{side} {side}")


def _is_right(name: str) -> Element:
    return _operation("match", _variable(name), Element("correct", identifier=name))


def _award(points: Element) -> Element:
    return _operation("setOutcomeValue", _operation("sum", _variable("SCORE"), points), identifier="SCORE")


def _show(*feedback: Element) -> Element:
    return _operation("setOutcomeValue", _operation("multiple", *feedback), identifier="FEEDBACK")


class _Parts:
    """Gathers each part's declarations, interactions and rules while the stem is written."""

    def __init__(self, root: Element, writer: Writer) -> None:
        self._root, self._writer = root, writer
        self.interactions: list[Element] = []
        self.diagnoses: list[Element] = []
        # Both outcomes start afresh, so that a second attempt does not add to the first.
        reset = _operation("setOutcomeValue", _value("float", "0"), identifier="SCORE")
        self.processing = _operation("responseProcessing", reset, _show(_value("identifier", "solution")))

    def area(self, each: Asked) -> str:
        match each.part:
            case NumericPart():
                return self._numbers(each.part, each.points)
            case SequencePart():
                return self._menus(each.part, each.points)
            case ChoicePart():
                self._choice(each.part, each.points)
            case WrittenPart():
                self._respond("extendedTextInteraction", "string", (), expectedLines=str(each.part.lines))
        return "<place/>"

    def _respond(self, tag: str, type: str, key: Sequence[str], cardinality: str = "single", **looks: str) -> str:
        name = f"RESPONSE_{len(self.interactions) + 1}"
        declaration = add(self._root, "responseDeclaration", identifier=name, cardinality=cardinality, baseType=type)
        if key:
            correct = add(declaration, "correctResponse")
            for value in key:
                add(correct, "value", value)
        self.interactions.append(Element(tag, looks, responseIdentifier=name))
        return name

    def _first_of(self, cases: Iterable[tuple[Element, Element]]) -> None:
        branches = [_operation("responseElseIf" if index else "responseIf", *case) for index, case in enumerate(cases)]
        if branches:
            self.processing.append(_operation("responseCondition", *branches))

    def _diagnose(self, diagnosis: str) -> Element:
        id = f"feedback{len(self.diagnoses) + 1}"
        self.diagnoses.append(_modal(id, f"<p>{self._writer.inline(diagnosis)}</p>"))
        return _show(_variable("FEEDBACK"), _value("identifier", id))

    def _numbers(self, part: NumericPart, points: Decimal) -> str:
        names = [
            self._respond("textEntryInteraction", "float", [f"{key:f}"], expectedLength=_BOX_LENGTH) for key in part.key
        ]
        right = [
            _near(name, Element("correct", identifier=name), key, tolerance)
            for name, key, tolerance in zip(names, part.key, part.tolerance)
        ]
        for test, share in zip(right, fields.shares(points, len(names))):
            self._first_of([(test, _award(_value("float", f"{share:f}")))])
        for mistake in part.mistakes:
            tests = [
                _near(name, _value("float", f"{value:f}"), value, fields.slack(part, cell, value))
                for cell, (name, value) in enumerate(zip(names, mistake.answer))
            ]
            if part.precision:  # a mistake's range may then reach into the key's
                tests.append(_operation("not", _operation("and", *right)))
            self._first_of([(_operation("and", *tests), self._diagnose(mistake.diagnosis))])
        return fields.boxes(part, ["<place/>"] * len(names), self._writer)

    def _menus(self, part: SequencePart, points: Decimal) -> str:
        labels, names = fields.menu(part), list[str]()
        for key in part.key:
            at = f"M{len(self.interactions) + 1}_"
            names.append(self._respond("inlineChoiceInteraction", "identifier", [f"{at}{key}"], shuffle="false"))
            for index, label in enumerate(labels):
                add(self.interactions[-1], "inlineChoice", label, identifier=f"{at}{index}")
        if part.kind == "matching":
            for name, share in zip(names, fields.shares(points, len(names))):
                self._first_of([(_is_right(name), _award(_value("float", f"{share:f}")))])
        else:
            self._first_of([(_operation("and", *map(_is_right, names)), _award(_value("float", f"{points:f}")))])
        return fields.menus(part, labels, ["<place/>"] * len(names), self._writer)

    def _choice(self, part: ChoicePart, points: Decimal) -> None:
        single = part.kind == "choice"
        ids = [f"C{len(self.interactions) + 1}_{index}" for index in range(len(part.options))]
        key, cardinality = [ids[index] for index in part.key], "single" if single else "multiple"
        name = self._respond(
            "choiceInteraction", "identifier", key, cardinality, shuffle="false", maxChoices="1" if single else "0"
        )
        for id, option in zip(ids, part.options):
            self.interactions[-1].append(parsed("simpleChoice", self._writer.inline(option), identifier=id))
        if single:
            self._first_of([(_is_right(name), _award(_value("float", f"{points:f}")))])
            self._first_of(
                (
                    _operation("match", _variable(name), _value("identifier", ids[each.answer[0]])),
                    self._diagnose(each.diagnosis),
                )
                for each in part.mistakes
            )
            return
        shares = fields.shares(points, len(key))
        # A wrong tick cancels a right one.
        mapping = add(self._root[-1], "mapping", lowerBound="0", defaultValue=f"{-max(shares):f}")
        for id, share in zip(key, shares):
            add(mapping, "mapEntry", mapKey=id, mappedValue=f"{share:f}")
        answered = _operation("not", _operation("isNull", _variable(name)))
        self._first_of([(answered, _award(Element("mapResponse", identifier=name)))])
