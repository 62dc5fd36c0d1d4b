"""The XML of each type of Canvas item, in the forms that both Classic and New Quizzes read.

An item has some fifty elements around a few texts. So each shape is built once, with `{fields}` for `str.format`.
"""

from decimal import Decimal
from functools import cache, lru_cache
from xml.etree.ElementTree import Element

from quizgen.export.lms.fields import shares
from quizgen.export.lms.package import add, serialised

_RESPONSE = "response1"
_FIRST_ID = 1001
"""Classic sorts feedback by the words in its identifier, so answers are identified by numbers."""
_KEPT = '<div class="quizgen">{}</div>'
"""Classic unwraps an element with no attribute and takes what is left for plain text, which spoils `<` and `&`."""


@cache
def numerical(exact: bool) -> str:
    """Its texts are the two bounds. New Quizzes keeps a range as written, but an exact key must take the `or` form."""
    item = _Item("numerical_question")
    item.box(fibtype="Decimal")
    bounds = item.condition("No")
    if exact:
        either = add(bounds, "or")
        add(either, "varequal", "{0}", respident=_RESPONSE)
        bounds = add(either, "and")
    add(bounds, "vargte", "{0}", respident=_RESPONSE)
    add(bounds, "varlte", "{1}", respident=_RESPONSE)
    item.score()
    return item.mould()


@cache
def essay() -> str:
    item = _Item("essay_question")
    item.box()
    add(item.condition("No"), "other")
    return item.mould()


@lru_cache(maxsize=1024)
def choice(single: bool, key: tuple[int, ...], explained: tuple[bool, ...]) -> str:
    """Its texts are the options, and then the feedback on each."""
    item = _Item("multiple_choice_question" if single else "multiple_answers_question")
    response = add(item.presentation, "response_lid", ident=_RESPONSE, rcardinality="Single" if single else "Multiple")
    ids = item.labels(response, len(explained), _KEPT, "text/html")
    for index, id in enumerate(ids):
        if explained[index]:
            add(item.condition("Yes"), "varequal", id, respident=_RESPONSE)
            item.feedback(f"{id}_fb", f"{{{len(ids) + index}}}")
    right = item.condition("No")
    if single:
        add(right, "varequal", ids[key[0]], respident=_RESPONSE)
    else:
        every = add(right, "and")
        for index, id in enumerate(ids):
            add(every if index in key else add(every, "not"), "varequal", id, respident=_RESPONSE)
    item.score()
    return item.mould()


@lru_cache(maxsize=1024)
def blanks(typed: bool, each: tuple[tuple[str, int, int], ...]) -> str:
    """For each blank: its name, how many labels it has, and which is right. Its texts are the labels.

    A typed blank accepts every one of its labels, and a menu only the one in the condition.
    """
    item = _Item("fill_in_multiple_blanks_question" if typed else "multiple_dropdowns_question")
    for (name, count, right), share in zip(each, shares(Decimal(100), len(each))):
        response = add(item.presentation, "response_lid", ident=f"response_{name}")
        add(add(response, "material"), "mattext", name)
        ids = item.labels(response, count, "{}", "text/plain")
        add(item.condition("Yes"), "varequal", ids[right], respident=f"response_{name}")
        item.score("Add", f"{share:f}")
    return item.mould()


def _material(parent: Element, text: str, type: str = "text/html") -> None:
    add(add(parent, "material"), "mattext", text, texttype=type)


class _Item:
    """`feedback` and `score` belong to the latest `condition`."""

    def __init__(self, type: str) -> None:
        self._root, self._labels = Element("item", ident="{id}", title="{title}"), 0
        metadata = add(add(self._root, "itemmetadata"), "qtimetadata")
        for label, value in (("question_type", type), ("points_possible", "{points}")):
            field = add(metadata, "qtimetadatafield")
            add(field, "fieldlabel", label)
            add(field, "fieldentry", value)
        self.presentation, self._rules = add(self._root, "presentation"), add(self._root, "resprocessing")
        _material(self.presentation, "<div>{stem}</div>")  # in one piece: New Quizzes drops any later ones
        add(add(self._rules, "outcomes"), "decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
        add(self.condition("Yes"), "other")
        self.feedback("general_fb", "{feedback}")

    def box(self, **type: str) -> None:
        response = add(self.presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(add(response, "render_fib", **type), "response_label", ident="answer1")

    def labels(self, response: Element, count: int, around: str, type: str) -> list[str]:
        choices, ids = add(response, "render_choice"), []
        for index in range(self._labels, self._labels + count):
            ids.append(str(_FIRST_ID + index))
            _material(add(choices, "response_label", ident=ids[-1]), around.format(f"{{{index}}}"), type)
        self._labels += count
        return ids

    def condition(self, go_on: str) -> Element:
        return add(add(self._rules, "respcondition", **{"continue": go_on}), "conditionvar")

    def feedback(self, id: str, html: str) -> None:
        add(self._rules[-1], "displayfeedback", feedbacktype="Response", linkrefid=id)
        _material(add(add(self._root, "itemfeedback", ident=id), "flow_mat"), _KEPT.format(html))

    def score(self, action: str = "Set", score: str = "100") -> None:
        add(self._rules[-1], "setvar", score, action=action, varname="SCORE")

    def mould(self) -> str:
        return serialised(self._root).decode()
