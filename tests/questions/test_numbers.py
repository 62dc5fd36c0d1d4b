from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.authoring import num
from quizgen.questions.grading import share_points


@pytest.mark.parametrize(
    ("value", "places", "printed"),
    [(2.25, 1, "2.3"), (419.5675, 3, "419.568"), (-0.635, 2, "-0.64"), (-0.001, 2, "0.00"), (Fraction(5, 2), 0, "3")],
)
def test_halves_round_away_from_zero_and_zero_has_no_sign(value, places, printed):
    assert num(value, places) == printed


@given(st.decimals(-1000, 1000, places=6), st.integers(0, 5))
def test_rounding_agrees_with_the_decimal_module(value, places):
    expected = value.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    assert Decimal(num(Fraction(value), places)) == Decimal(num(float(value), places)) == expected


@pytest.mark.parametrize(
    ("value", "printed"), [(0.0014, "0.00140"), (0.09996, "0.100"), (12345, "12300"), (-0.00004565, "-0.0000457")]
)
def test_significant_figures(value, printed):
    assert num(value, figures=3) == printed


def test_an_exact_number_is_never_printed_rounded():
    assert [num(Fraction(1, 3)), num(Fraction(1, 1024)), num(Fraction(8, 2))] == ["1/3", "0.0009765625", "4"]


@given(st.decimals("0.1", 100, places=2), st.lists(st.integers(1, 5), min_size=1, max_size=8))
def test_parts_add_up_to_exactly_the_questions_points(points, weights):
    shares = share_points(points, tuple(weights))
    assert sum(shares) == points
    assert min(shares) > 0


def test_shares_are_easy_to_add():
    assert share_points(Decimal(6), (2, 1)) == (4, 2)
    assert sorted(share_points(Decimal(2), (1, 1, 1))) == [Decimal("0.5"), Decimal("0.75"), Decimal("0.75")]
