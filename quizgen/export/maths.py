"""LaTeX as MathML, and as a line of text with mathematical spacing."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, tostring

from quizgen.questions.errors import QuizgenError

RELATIONS = set("=<>≤≥≈≠→←↦∈∉∝∣⇒⇔≡∼⊂⊆≪≫:⩽⩾⟶⟹")
BINARY = set("+−×·⋅±∓∗∩∪⊙⊗∘÷∖")
_OPENING = set("([{⌊⌈⟨,;")
_CLOSING = set(")]}⌋⌉⟩,;")
_FENCES = set("()[]{}⌊⌋⌈⌉⟨⟩|‖/")
GROUPS = ("mrow", "mstyle", "math", "mtd", "mpadded")
NO_BREAK, THIN = "\u00a0", "\u202f"


@lru_cache(maxsize=4096)
def parse(latex: str) -> Element:
    """A `<math>` element, which callers must not change."""
    from latex2mathml.converter import convert_to_element

    try:
        root = convert_to_element(latex)
    except Exception as error:
        raise QuizgenError(f"The formula ${latex}$ cannot be read ({type(error).__name__}).") from None
    if len(re.findall(r"(?<!\\)\{", latex)) != len(re.findall(r"(?<!\\)\}", latex)):
        raise QuizgenError(f"The braces in the formula ${latex}$ do not match.")
    for node in root.iter():
        node.text = text = unescape(node.text or "")
        if text in (r"\arg", r"\argmax", r"\argmin"):  # names that the converter lacks
            node.text = text = text[1:]
        if node.tag == "mi" and re.match(r"\\[A-Za-z]", text):
            raise QuizgenError(f"The formula ${latex}$ has the unknown command {text}.")
        if node.tag == "mi" and text in _FENCES | RELATIONS | BINARY:
            node.tag = "mo"
        if node.tag == "mo" and text in _FENCES and "stretchy" not in node.attrib and "form" not in node.attrib:
            node.set("stretchy", "false")
        if node.tag == "mo" and text in ("|", "‖"):  # a browser would space a bar as it does a relation
            node.attrib |= {"lspace": "0em", "rspace": "0em"}
        if node.tag == "mo" and text == "·":
            node.text = "⋅"
        if node.tag == "mn" and re.fullmatch(r"\d{5,}", text):
            node.text = f"{int(text):,}".replace(",", THIN)
    for row in root.iter():
        _mark_signs(row)
    return root


def _mark_signs(row: Element) -> None:
    """Tell a sign from an operator, and let the brackets of a matrix grow."""
    before: Element | None = None
    for node in row:
        if node.tag == "mo" and node.text in ("−", "+", "±"):
            if before is None or (before.tag == "mo" and before.text in RELATIONS | BINARY | _OPENING | {"/"}):
                node.set("form", "prefix")
        elif before is not None and "mtable" in (node.tag, before.tag):
            for fence in (node, before):
                fence.attrib.pop("stretchy", None)
        if node.tag != "mspace":
            before = node


def mathml(latex: str, display: bool = False) -> str:
    root = parse(latex)
    math = Element("math", root.attrib | ({"display": "block"} if display else {"displaystyle": "true"}))
    math.extend(root)
    return tostring(math, encoding="unicode")


class Line:
    """A formula as plain text. `pages.print_medium` overrides how letters, scripts and stacked pieces look."""

    gap = space = thin = " "

    def row(self, nodes: Iterable[Element], tight: bool = False) -> str:
        pieces: list[str] = []
        listed = list(nodes)
        for node, following in zip(listed, [*listed[1:], None]):
            text = self.node(node, tight)
            if not tight and node.tag == "mo" and node.get("form") != "prefix":
                if node.text in RELATIONS or node.text in BINARY:
                    after = self.space if node.text in "⋅×" else self.gap  # a product stays on one line
                    text = f"{self.space * bool(pieces)}{text}{after}"
                elif node.text in (",", ";") and following is not None:
                    text += self.gap
            if _is_function(node):
                before = listed[len(pieces) - 1] if pieces else None
                apart_before = before is not None and (before.tag != "mo" or before.text in (")", "]"))
                apart_after = (
                    following is not None and (following.text or " ") not in _OPENING | _CLOSING | RELATIONS | BINARY
                )
                text = self.thin * apart_before + text + self.thin * apart_after
            pieces.append(text)
        return "".join(pieces)

    def node(self, node: Element, tight: bool = False) -> str:
        if node.tag in ("mi", "mn", "mo", "mtext"):
            return self.token(node)
        if node.tag == "mspace":
            width = float(node.get("width", "0").removesuffix("em") or 0) if node.get("width", "").endswith("em") else 0
            return self.gap * round(width * 4) if width > 0.2 else self.thin * (width > 0)
        if node.tag in GROUPS:
            return self.row(node, tight)
        if node.tag in ("msub", "msup", "msubsup"):
            base, *scripts = (self.node(child, tight or index > 0) for index, child in enumerate(node))
            return self.scripted(base, scripts[0] * (node.tag != "msup"), scripts[-1] * (node.tag != "msub"))
        return self.stacked(node)

    def token(self, node: Element) -> str:
        return (node.text or "").replace(NO_BREAK, " ").replace(THIN, ",")

    def scripted(self, base: str, below: str, above: str) -> str:
        return base + _script(below, "_", _SUBSCRIPTS) + _script(above, "^", _SUPERSCRIPTS)

    def stacked(self, node: Element) -> str:
        pieces = [self.node(child) for child in node]
        if node.tag == "mfrac":
            return " / ".join(map(_bracketed, pieces))
        if node.tag == "msqrt":
            return f"√{_bracketed(self.row(node))}"
        if node.tag == "mover" and pieces[1] in _ACCENTS:
            return pieces[0] + _ACCENTS[pieces[1]]
        if node.tag in ("munder", "mover", "munderover"):
            return self.scripted(pieces[0], pieces[1] * (node.tag != "mover"), pieces[-1] * (node.tag != "munder"))
        return ("; " if node.tag == "mtable" else " ").join(pieces)


_SUBSCRIPTS = dict(zip("0123456789+−=ijkntx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙₜₓ"))
_SUPERSCRIPTS = dict(zip("0123456789+−n⊤′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ′"))
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7"}


def _script(text: str, mark: str, small: dict[str, str]) -> str:
    return "".join(small[each] for each in text) if set(text) <= small.keys() else mark + _bracketed(text)


def _bracketed(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+", text) else f"({text})"


def _is_function(node: Element) -> bool:
    if node.tag in ("msub", "msup", "msubsup"):
        return _is_function(node[0])
    text = node.text or ""
    return node.tag in ("mi", "mo") and (text in ("∑", "∏") or (len(text) > 1 and text.isalpha()))


def is_flat(node: Element) -> bool:
    """Whether it can be set as text, with nothing stacked but sub- and superscripts."""
    flat = (*GROUPS, "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup")
    return all(each.tag in flat for each in node.iter())


def top_level(root: Element) -> Iterator[Element]:
    return iter(root[0] if len(root) == 1 and root[0].tag == "mrow" else root)


def plain(latex: str, display: bool = False) -> str:
    return Line().row(top_level(parse(latex))).strip()
