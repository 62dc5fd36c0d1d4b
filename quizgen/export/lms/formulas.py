"""Formulas in the two forms that an LMS shows by itself: LaTeX for its MathJax, and MathML."""

from copy import deepcopy
from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

MATHML = "http://www.w3.org/1998/Math/MathML"


def latex(formula: str, display: bool) -> str:
    """`\\( \\)` is the one pair of delimiters that both Moodle and Canvas are known to react to."""
    text = escape(" ".join(formula.split()), quote=False)
    if display:
        return rf'<span style="display:block;text-align:center">\(\displaystyle {text}\)</span>'
    return rf"\({text}\)"


def mathml(formula: str, display: bool) -> str:
    """MathML 2, which is the version in QTI 2.1's schema. There, only `mstyle` takes `displaystyle`."""
    from quizgen.export.maths import parse

    math = Element("math", {"xmlns": MATHML, "display": "block" if display else "inline"})
    SubElement(math, "mstyle", displaystyle="true").extend(deepcopy(parse(formula)))
    for node in math.iter():
        if node.tag not in ("mi", "mn", "mo", "mtext", "mstyle"):
            node.attrib.pop("mathvariant", None)
    return tostring(math, encoding="unicode", short_empty_elements=False)
