"""Every built-in template, in every format, read back and marked by that LMS's rules."""

from collections import Counter
from functools import cache

import pytest

import quizgen
from quizgen import bank
from tests.lms.checkers import package_problems, pyslet_score, qti_problems
from tests.lms.sitting import FORMATS, by_template, has_figure, sit
from tests.pdfs import file_named

TEMPLATES = [template.id for topic in quizgen.catalogue().topics() for template in topic.templates]


def everything(folder, **options):
    return bank("all", seed="lms", formats=FORMATS, out=folder, db=folder / "store.db", **options)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Three variants, and so one at each difficulty."""
    return everything(tmp_path_factory.mktemp("open"), variants=3)


@pytest.fixture(scope="module")
def read(made):
    return cache(lambda format: by_template(made, format))


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_key_and_both_edges_earn_full_marks_and_no_mistake_does(made, read, template):
    stored = [item for paper in made.quiz.papers for item in paper.items if item.variant.template == template]
    assert stored
    for format in FORMATS:
        for question, item in read(format)[template]:
            sit(question, item, format)
        if len(read(format)[template]) < len(stored):
            assert format in ("blackboard", "brightspace")
            assert any(has_figure(item.variant.question.body) for item in stored)
            assert any(
                each.lower().startswith(f"{format}: left out") and f"({template}" in each for each in made.notices
            )


def test_as_multiple_choice_the_key_earns_full_marks_and_no_mistake_does(tmp_path):
    made = everything(tmp_path, variants=1, style="choice", solutions=True)
    for format in FORMATS[:3]:
        pairs = [pair for pairs in by_template(made, format).values() for pair in pairs]
        assert len(pairs) == len(made.quiz.slots)
        for question, item in pairs:
            sit(question, item, format)


@pytest.mark.parametrize("format", FORMATS[:3])
def test_variants_differ_as_shown_and_bring_their_figures(read, format):
    pairs = [pair for pairs in read(format).values() for pair in pairs]
    shown = Counter((question.stem, str([field.options for field in question.fields])) for question, _ in pairs)
    assert [
        question.title for question, _ in pairs if shown[question.stem, str([f.options for f in question.fields])] > 1
    ] == []
    assert len({question.id for question, _ in pairs}) == len({question.title for question, _ in pairs}) == len(pairs)
    for question, item in pairs:
        assert ("<img" in question.stem) == has_figure(item.variant.question.body)
        assert ("<img" in question.feedback) == has_figure(item.variant.question.solution)
        assert all(picture.startswith(b"\x89PNG") for picture in question.pictures.values())
        assert "http" not in question.stem + question.feedback


def test_the_qti_package_is_valid_against_the_official_schema(made, shared):
    assert qti_problems(file_named(made, "qti21"), shared) == set()


def test_pyslet_gives_the_stated_key_full_marks(read):
    for (question, item), *_ in read("qti21").values():
        automatic = sum(points for _, part, points in item.labelled(1) if part.kind != "written")
        assert pyslet_score(question.source) == pytest.approx(float(automatic)), question.title


def test_qti_package_maker_finds_nothing_wrong_with_the_packages(made):
    assert [package_problems(file_named(made, format)) for format in ("canvas", "qti21")] == [[], []]
