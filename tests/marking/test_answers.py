"""Answers as people type them."""

import contextlib
import math
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.jobs.answering import mark_answer
from quizgen.marking.answers import as_text, read_answer
from quizgen.marking.arithmetic import Unreadable
from quizgen.questions.posed import ChoicePart, NumericPart, SequencePart


def numeric(*key, kind="number", columns=None, within="0", prompt="How many pixels?", **more):
    cells = tuple(Decimal(str(cell)) for cell in key)
    tolerance = (Decimal(within),) * len(key)
    return NumericPart(
        name="n", prompt=prompt, kind=kind, key=cells, tolerance=tolerance, columns=columns or len(key), **more
    )


HALF = numeric(0.5, proportion=True)
COUNT = numeric(1792)
DECIMAL = numeric(1.792, precision="3 decimal places", within="0.001")
LARGE = numeric(100.125, precision="3 decimal places")  # beside a small key, 43008 is refused as a spreadsheet's date
SHAPE = numeric(14, 14, 32, kind="shape")
VECTOR = numeric(0.5, -2, kind="vector")
GRID = numeric(1, 2, 3, 4, kind="grid", columns=2)
ONE = ChoicePart(name="c", prompt="", kind="choice", options=("False", "True", "A", "$-1$"), key=(1,))
SOME = ChoicePart(name="c", prompt="", kind="choices", options=tuple("wxyz"), key=(0, 2))
POINTS = ChoicePart(name="c", prompt="", kind="choices", options=("$P_1$", "P2", "P3", "Rest, or none"), key=(1, 2))
OVERLAPPING = ChoicePart(name="c", prompt="", kind="choices", options=("1", "5", "1 and 5", "ab", "cd"), key=(0, 1))
TRIPLE = numeric(9, 9, 8, kind="vector")
PATH = SequencePart(name="s", prompt="", kind="sequence", items=("walk", "run", "sit-up"), key=(0, 1, 1))
PAIRS = SequencePart(
    name="m", prompt="", kind="matching", items=tuple("xyz"), stems=tuple("pqr"), key=(1, 0, 2), listed=True
)
PARTS = [HALF, COUNT, DECIMAL, SHAPE, VECTOR, GRID, ONE, SOME, POINTS, PATH, PAIRS]

RIGHT = [
    (HALF, ["0.5", ".5", "0,5", "1/2", "50%", "50 %", "½", "5e-1", "+0.50", "2^-1", "p = 0.5", "≈0.5", "０．５", "٠٫٥", "0.5."]),
    (COUNT, ["1792", "1,792", "1 792", "1\u202f792", "1'792", "1792.0", "1,792.00", "1.792,0", "1.792e3", "1792 pixels", "7·2⁸"]),
    (numeric(1234567), ["1,234,567", "1.234.567", "12,34,567"]),
    (DECIMAL, ["1.792", "1,792", "1.7925", "1.791", "1.793"]),
    (numeric(0.002), ["2e-3", "2E−3", "2 × 10^-3", "2x10⁻³", "0,002"]),
    (numeric(-3), ["-3", "−3", "– 3", "(-3)", "-6/2"]),
    (numeric(-4), ["-2^2"]),
    (numeric(0.894, within="0.001"), ["2/sqrt(5)", "2/√5", "2√5/5", "2 / SQRT(5)", "0.8**0.5"]),
    (numeric(25, prompt="What percentage?"), ["25", "25%"]),
    (SHAPE, ["14x14x32", "14 × 14 × 32", "14 X 14 X 32", "14*14*32", "(14, 14, 32)", "14,14,32", "14 by 14 by 32"]),
    (VECTOR, ["0.5, -2", "(0.5,−2)", "[1/2 -2]", "0,5; -2", "0,5 -2", "0,5, -2", "(1 / sqrt(4), -2)", [0.5, -2], ["0,5", "- 2"]]),
    (numeric(1024, 0.5, kind="vector"), [["1 024", "1 / 2"], ["1\u202f024", "1/sqrt (4)"]]),
    (GRID, ["1 2; 3 4", "[[1,2],[3,4]]", "[1, 2; 3, 4]", "1 2\n3 4", "1,2;3,4", "1 2 3 4", "(1,2) (3,4)", [[1, 2], [3, 4]]]),
    (GRID, ["1 2 / 3 4", "1, 2 / 3, 4", "2/2 2 / 3 8/2", "2 / 2 2 3 4", [["1, 2, 3, 4", ""], ["", ""]]]),
    (TRIPLE, [["9, 9, 8", "", ""], ["(9; 9; 8)", "", ""], ["9,", "9,", "8"]]),
    (SHAPE, [["14x14x32", "", ""]]),
    (POINTS, ["P2 and P3", "p3, p2", "P2,P3", "P2 P3", "P2 & P3."]),
    (ONE, ["B", "b", "(b)", "B)", "true", "Ｂ"]),
    (SOME, ["A, C", "ca", "a and c", "A;C", ["A", "C"]]),
    (PATH, ["walk -> run -> run", "Walk → Run → Run", "walk, run, run", "walk-run-run", "WRR", ["walk", "run", "run"]]),
    (PAIRS, ["B, A, C", "bac", "1B 2A 3C", "3-c, 1-b, 2-a"]),
]  # fmt: skip
FOR_A_PERSON = [
    (
        HALF,
        ["02-Jan", "2026-01-02", "1/2/2026", "01/02", "1.2.", "Jan 2", "1:02", "46024", "50", "half", "#VALUE!", "?"],
    ),
    (HALF, ["1/0", "sqrt(-1)", "log(2)", "1 1/2", "1½", "1/2√3", "0.5 or 0.6", "0.5.5", "1,2,3", "nan", "inf", "3-4"]),
    (COUNT, ["1.792", "50%", "1792 bytes", "1.8k", "14x128", "__import__('os')", "2 pts"]),
    (COUNT, ["9^9^9^9", "1e999999999", "2**2**2**2**2**2", "9" * 200, "(" * 3000, "exp(999)", "1e-99999", "1" * 5000]),
    (numeric(0.05, precision="2 decimal places"), ["1,792"]),
    (SHAPE, ["14x14", "6272"]),
    (numeric(5.5, 12, kind="vector"), [["1 1/2", "12"], ["5.5", "1 2"], ["5. 5", "12"]]),
    (GRID, ["1 2 3; 4", "1 2 3", "1 2; 3 four"]),
    (GRID, ["1 2/3 4", "1 / 2 3 4", "1 / 2 / 3 / 4", "1 2 / 3"]),
    (TRIPLE, [["9 9 8", "", ""], ["", "9, 9, 8", ""], ["9, 9, 8", "9", ""]]),
    (POINTS, ["P2 or P3", "P2 and P4", "P23", "not P2"]),
    (OVERLAPPING, ["1 and 5", "1,5", "ab, cd"]),
    (ONE, ["True and False", "E", "A, B", "2", "maybe"]),
    (PATH, ["walk, run", "walk, fly, run"]),
    (PAIRS, ["B A", "1B 1A 3C", "1B 2A 4C"]),
]


@pytest.mark.parametrize(("part", "spellings"), RIGHT)
def test_each_spelling_earns_full_marks(part, spellings):
    assert [each for each in spellings if mark_answer(part, each).outcome != "right"] == []


@pytest.mark.parametrize(("part", "texts"), FOR_A_PERSON)
def test_what_is_unclear_waits_for_a_person(part, texts):
    assert [each[:30] for each in texts if mark_answer(part, each).outcome != "unreadable"] == []


@pytest.mark.parametrize(
    ("part", "answer", "outcome", "credit"),
    [
        (GRID, "1 2; 3 5", "partial", 0.75),
        (GRID, "1 _; - 4", "partial", 0.5),
        (GRID, [[1, None], ["", 4]], "partial", 0.5),
        (GRID, [[None, None], ["", ""]], "blank", 0),
        (PAIRS, "1B 3A", "partial", Fraction(1, 3)),
        (SOME, "b, d", "wrong", 0),
        (ONE, "A", "wrong", 0),
        (ONE, "−1", "wrong", 0),
        (DECIMAL, "1.7931", "wrong", 0),
        (COUNT, "1,793", "wrong", 0),
        (COUNT, "-", "blank", 0),
        (COUNT, 0, "wrong", 0),
    ],
)
def test_an_answer_earns_the_share_of_it_that_is_right(part, answer, outcome, credit):
    judged = mark_answer(part, answer)
    assert (judged.outcome, judged.credit) == (outcome, credit)


@pytest.mark.parametrize(
    ("part", "answer", "why"),
    [
        (VECTOR, "?", "only a question mark"),
        (VECTOR, "n/a", "holds no number"),
        (TRIPLE, ["9, 9", "8", ""], "one box holds several numbers"),
    ],
)
def test_the_reason_for_waiting_fits_what_was_typed(part, answer, why):
    assert why in mark_answer(part, answer).note


def test_a_crowded_box_is_shown_as_it_was_typed():
    assert as_text(TRIPLE, ["9, 9", "8", ""]) == "“9, 9”; 8; _"


def test_a_letter_means_its_option_even_where_another_option_is_that_letter():
    assert read_answer(ONE, "A") == (0,)


@given(
    st.decimals(-(10**9), 10**9, places=4),
    st.sampled_from([(",", "."), (".", ","), (" ", ","), ("", ","), ("'", ".")]),
    st.sampled_from("-−–"),
)
def test_a_decimal_is_read_in_any_country(value, marks, minus):
    text = f"{value:,f}".translate({ord(","): marks[0], ord("."): marks[1], ord("-"): minus})
    assert read_answer(LARGE, text) == [value]


def _combined(children):
    def apply(left, sign, right):
        if sign == "/" and not right[1]:
            return left
        results = {
            "+": left[1] + right[1],
            "-": left[1] - right[1],
            "*": left[1] * right[1],
            "/": right[1] and left[1] / right[1],
        }
        return f"({left[0]} {sign} {right[0]})", results[sign]

    return st.builds(apply, children, st.sampled_from("+-*/"), children)


@given(st.recursive(st.integers(0, 99).map(lambda n: (str(n), Fraction(n))), _combined, max_leaves=8))
def test_arithmetic_is_exact(expression):
    assert read_answer(LARGE, expression[0]) == [expression[1]]


@given(st.integers(1, 99), st.integers(1, 99), st.integers(1, 9))
def test_operators_bind_as_usual(a, b, c):
    (value,) = read_answer(LARGE, f"{a} - {b}/sqrt({c})*2^2 + ln({a})")
    assert float(value) == pytest.approx(a - b / math.sqrt(c) * 4 + math.log(a), abs=1e-9)


@given(
    st.integers(1, 4).flatmap(
        lambda width: st.lists(st.lists(st.integers(-999, 999), min_size=width, max_size=width), min_size=2, max_size=4)
    ),
    st.sampled_from(
        [
            ("", " ", "; ", ""),
            ("[[", ",", "],[", "]]"),
            ("[[", ", ", "], [", "]]"),
            ("(", "\t", "\n", ")"),
            ("", ",", ";", ""),
        ]
    ),
)
def test_a_grid_is_read_in_any_layout(rows, layout):
    cells = [cell for row in rows for cell in row]
    text = layout[0] + layout[2].join(layout[1].join(map(str, row)) for row in rows) + layout[3]
    assert read_answer(numeric(*cells, kind="grid", columns=len(rows[0])), text) == cells


@settings(max_examples=200)
@given(
    st.text()
    | st.lists(st.sampled_from([*"0129.,;-+*/^()[] e%x_√²\nabc", "sqrt", "walk", "000"]), max_size=14).map("".join)
)
def test_any_text_is_read_or_refused_and_never_scores_outside_its_range(text):
    for part in PARTS:
        assert 0 <= mark_answer(part, text).credit <= 1
        with contextlib.suppress(Unreadable):
            assert not isinstance(part, NumericPart) or len(read_answer(part, text)) == len(part.key)
