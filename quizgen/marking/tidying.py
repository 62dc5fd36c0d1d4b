"""One spelling for the characters that keyboards and word processors offer several of."""

import re
import unicodedata

_SIGNS = str.maketrans("−–—‐‑‒﹣÷⁄∕·⋅∙’٫٬、", "-------///***'.',")
_SUPERSCRIPTS = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_FRACTIONS = re.compile("[¼-¾⅐-⅞]")


def tidied(text: str) -> str:
    if not text.isascii():
        # NFKC alone would make 23 of 2³, and 11/2 of 1½.
        text = _FRACTIONS.sub(r"(\g<0>)", _SUPERSCRIPTS.sub(r"^\g<0>", text))
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
