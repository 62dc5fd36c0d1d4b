from pathlib import Path

import pytest

import quizgen


@pytest.fixture(scope="session")
def awkward():
    """The catalogue with the templates of `templates/awkward.py`."""
    known = quizgen.catalogue([Path(__file__).parent / "templates"])
    assert known.topic("awkward")
    return known
