from itertools import combinations, product

import pytest

from quizgen import QuizgenError
from quizgen.quizzes.codes import ALPHABET, new_code, read_code


def test_a_code_is_read_in_any_case_and_spacing():
    code = new_code()
    assert read_code(f" {code.lower().replace('-', ' ')} ") == read_code(code.replace("-", "")) == code


def test_codes_have_no_look_alike_characters():
    assert not set("".join(new_code() for _ in range(200))) & set("0OQD1IL2Z5S8BGUV")


def test_no_slip_in_one_or_two_characters_gives_another_valid_code():
    code = new_code().replace("-", "")
    for (first, second), (one, other) in product(combinations(range(8), 2), product(ALPHABET, repeat=2)):
        typed = list(code)
        typed[first], typed[second] = one, other
        if "".join(typed) != code:
            with pytest.raises(QuizgenError, match="mistyped"):
                read_code("".join(typed))
