from fractions import Fraction

import numpy as np
import pytest

from quizgen.solvers.algebra import dot, matmul, matvec, solve_system, transpose


def test_products_and_solutions_agree_with_numpy():
    rng = np.random.default_rng(0)
    for _ in range(60):
        rows, inner, columns = rng.integers(1, 5, 3)
        a, b = rng.integers(-2, 3, (rows, inner)), rng.integers(-5, 6, (inner, columns))
        x = b[:, 0]
        assert matmul(a.tolist(), b.tolist()) == (a @ b).tolist()
        assert matvec(a.tolist(), x.tolist()) == (a @ x).tolist()
        assert transpose(a.tolist()) == a.T.tolist()
        if np.linalg.matrix_rank(a) == inner:
            assert solve_system(a.tolist(), (a @ x).tolist()) == x.tolist()
        else:
            with pytest.raises(ValueError, match="many solutions"):
                solve_system(a.tolist(), (a @ x).tolist())


def test_results_stay_exact():
    assert dot([Fraction(1, 3), Fraction(1, 10)], [1, 2]) == Fraction(8, 15)
    assert solve_system([[0, 3], [7, 0]], [1, 1]) == [Fraction(1, 7), Fraction(1, 3)]


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (dot, ([1, 2], [1]), "same length"),
        (matvec, ([[1, 2]], [1]), "vector of length 2"),
        (matmul, ([[1, 2]], [[1, 2]]), "cannot multiply"),
        (matmul, ([[1] * 60] * 60, [[1] * 60] * 60), "limit"),
        (transpose, ([[1, 2], [3]],), "same length"),
        (transpose, ([],), "at least one row"),
        (solve_system, ([[1, 1], [2, 2]], [1, 3]), "contradict"),
        (solve_system, ([[1, 1]], [1, 3]), "right-hand sides"),
        (solve_system, ([[1] * 21], [1]), "limit"),
    ],
)
def test_impossible_input_names_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
