"""Short random codes for quizzes and papers, which survive handwriting."""

import re
import secrets

from quizgen.questions.errors import QuizgenError

# No 0/O/Q/D, 1/I/L, 2/Z, 5/S, 8/B, G (for 6) or U/V/Y. The length is prime, which the check characters need.
ALPHABET = "ACEFHJKMNPRTWX34679"
_LETTERS = 14
_LENGTH = 8


def new_code() -> str:
    """It starts with a letter, so that no spreadsheet reads it as a number or a date."""
    return _with_checks([secrets.randbelow(_LETTERS), *(secrets.randbelow(len(ALPHABET)) for _ in range(_LENGTH - 3))])


def _with_checks(digits: list[int]) -> str:
    """Add two characters that make both Σ d and Σ i·d vanish.

    That is a Reed-Solomon code: two valid codes differ in at least three places, so no two slips lead to another.
    """
    plain, weighted = sum(digits), sum(place * digit for place, digit in enumerate(digits))
    last = len(digits) * plain - weighted
    text = "".join(ALPHABET[digit % len(ALPHABET)] for digit in [*digits, -plain - last, last])
    return f"{text[:4]}-{text[4:]}"


def read_code(typed: str) -> str:
    """A code in any letter case, with or without its hyphen."""
    text = re.sub(r"[\s\-‐‑–—−]", "", typed).upper()
    shown = f"'{typed[:20]}' is not a valid code"
    if len(text) != _LENGTH:
        raise QuizgenError(f"{shown}: a code has {_LENGTH} characters, in two groups of four.")
    if strange := [character for character in text if character not in ALPHABET]:
        raise QuizgenError(f"{shown}: codes never contain '{strange[0]}'. They use only {ALPHABET}.")
    code = _with_checks([ALPHABET.index(character) for character in text[:-2]])
    if code.replace("-", "") != text:
        raise QuizgenError(f"{shown}: a character is mistyped, or two are swapped. Compare it with the paper.")
    return code
