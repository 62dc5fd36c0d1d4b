"""The value of a short sum as a person types it, such as 2/sqrt(5). It is parsed here and never run."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import exact

LONGEST_EXPRESSION = 80
MOST_BITS = 400
"""Of any numerator or denominator on the way: about 120 digits."""

# "log" is missing on purpose: its base would be a guess.
_FUNCTIONS: dict[str, Callable[[Fraction], float]] = {
    "sqrt": math.sqrt,
    "√": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
}
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|log10|log2|[a-z]+|\*\*|\S")
_TOO_LARGE = "it is too large or too small to work out"


class Unreadable(QuizgenError):
    """An answer that a person must look at. The message says why, as the end of a sentence."""


def evaluate(text: str) -> Fraction:
    """`text` is in lower case, with decimal points and no thousands separators."""
    if len(text) > LONGEST_EXPRESSION:
        raise Unreadable(f"a number may have at most {LONGEST_EXPRESSION} characters")
    tokens = _TOKEN.findall(text)[::-1]
    try:
        value = _sum(tokens)
    except OverflowError:
        raise Unreadable(_TOO_LARGE) from None
    except (ZeroDivisionError, ValueError):
        raise Unreadable("it has no value") from None
    if tokens:
        raise Unreadable("it is not one number")
    return value


def _take(tokens: list[str], *wanted: str) -> str:
    return tokens.pop() if tokens and tokens[-1] in wanted else ""


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(value: Fraction) -> Fraction:
    if _bits(value) > MOST_BITS:
        raise OverflowError
    return value


def _sum(tokens: list[str]) -> Fraction:
    value = _product(tokens)
    while sign := _take(tokens, "+", "-"):
        value = _bounded(value + _product(tokens) * (1 if sign == "+" else -1))
    return value


def _product(tokens: list[str]) -> Fraction:
    value, operator = _signed(tokens), ""
    while tokens:
        if tokens[-1] in _FUNCTIONS or tokens[-1] in ("pi", "π"):
            if operator == "/":
                raise Unreadable("it needs brackets to show what is divided by what")  # 1/2√3
        elif not (operator := _take(tokens, "*", "/")):
            break
        value = _bounded(value / _signed(tokens) if operator == "/" else value * _signed(tokens))
    return value


def _signed(tokens: list[str]) -> Fraction:
    sign = -1 if _take(tokens, "+", "-") == "-" else 1
    base = _atom(tokens)
    if not _take(tokens, "^", "**"):
        return sign * base
    power = _signed(tokens)
    if power.denominator > 1 or base == exact(math.e):
        return sign * _bounded(exact(math.pow(base, power)))
    if abs(power) > MOST_BITS:
        raise OverflowError
    return sign * _bounded(base**power.numerator)


def _atom(tokens: list[str]) -> Fraction:
    token = tokens.pop() if tokens else ""
    if token == "(":
        value = _sum(tokens)
        if not _take(tokens, ")"):
            raise Unreadable("it is not one number")
        return value
    if token in _FUNCTIONS:
        return _bounded(exact(_FUNCTIONS[token](_atom(tokens))))
    if token in _CONSTANTS:
        return exact(_CONSTANTS[token])
    if not re.match(r"\.?[0-9]", token):
        raise Unreadable("it is not a number")
    if abs(int(token.partition("e")[2] or 0)) > MOST_BITS:
        raise OverflowError
    return _bounded(Fraction(token))
