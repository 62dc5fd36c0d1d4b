"""The labels of parts, such as 3b, as people type them."""

import re
from collections.abc import Mapping

from quizgen.marking.merging import Place
from quizgen.marking.tidying import tidied
from quizgen.questions.errors import QuizgenError

_LABEL = re.compile(r"(?:question|q)?[ ._]*0*([1-9]\d{0,3})(?:\.0)?[ ._(-]*([a-z]?)\)?[.:]?")


def read_label(text: str) -> str | None:
    """3b, from `3b`, `Q3 (b)` or `3.B`."""
    found = _LABEL.fullmatch(tidied(text[:40]).lower())
    return found[1] + found[2] if found else None


def find_place(on_paper: Mapping[str, Place], label: str, code: str) -> Place:
    if place := on_paper.get(label) or on_paper.get(read_label(label) or ""):
        return place
    number = re.sub(r"\D", "", label)
    near = [each for each in on_paper if re.sub(r"\D", "", each) == number]
    hint = f"It has {', '.join(near)}." if near else f"Its last is {list(on_paper)[-1]}."
    raise QuizgenError(f"paper {code} has no part '{label[:20]}'. {hint}")
