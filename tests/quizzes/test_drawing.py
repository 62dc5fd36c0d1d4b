"""Which questions a quiz gets."""

from collections import Counter
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

import quizgen
from quizgen import QuizgenError, Student
from quizgen.questions.posed import key_text

FEW = """
[[question]]
id = "mine/few"
title = "Few"
kind = "written"
prompts = [
  { prompt = "One?", answer = "1", rubric = ["r"] },
  { prompt = "Two?", answer = "2", rubric = ["r"] },
  { prompt = "Three?", answer = "3", rubric = ["r"] },
]
"""


@pytest.fixture
def few():
    Path("own").mkdir()
    Path("own/few.toml").write_text(FEW)
    return {"templates": "own"}


def make(*topics, **options):
    return quizgen.make(topics, formats=(), **options)


def prints(quiz):
    return [[item.variant.fingerprint for item in paper.items] for paper in quiz.papers]


def blueprint(*questions, **settings):
    return {"section": [{"questions": list(questions), "shuffle": settings.pop("shuffle", False)}], **settings}


@pytest.mark.parametrize("seed", range(4))
def test_twenty_questions_spread_over_the_templates_from_easy_to_hard(seed):
    slots = make("cnn-size", n=20, seed=seed).quiz.slots
    levels = [["easy", "medium", "hard"].index(slot.difficulty) for slot in slots]
    uses = Counter(slot.template for slot in slots)
    assert levels == sorted(levels) and set(levels) == {0, 1, 2}
    assert len(uses) >= 10 and max(uses.values()) <= 3


def test_several_topics_share_the_questions_evenly():
    slots = make("cnn-size", "cnn-params", n=12).quiz.slots
    assert Counter(slot.template.split("/")[0] for slot in slots) == {"cnn-size": 6, "cnn-params": 6}


def test_every_named_template_is_asked():
    named = ["cnn-size/layer", "cnn-size/pooling", "cnn-size/network", "cnn-params/layer"]
    assert sorted(slot.template for slot in make(template=named).quiz.slots) == sorted(named)


def test_a_thousand_questions_are_all_different():
    assert len(set(prints(make("cnn-size", n=1000).quiz)[0])) == 1000


def test_the_seed_decides_the_questions_but_not_the_codes():
    first, again, other = (make("cnn-size", seed=seed, style="choice").quiz for seed in (1, 1, 2))
    assert first.papers[0].items == again.papers[0].items != other.papers[0].items
    assert len({first.code, again.code, first.papers[0].code, again.papers[0].code}) == 4


def test_the_default_seed_is_long_and_new():
    seeds = {make("cnn-size", n=1).seed for _ in range(2)}
    assert len(seeds) == 2 and min(map(len, seeds)) >= 32


def test_versions_ask_the_same_work_with_other_givens_and_answers():
    quiz = make("cnn-size", "cnn-params", n=17, versions=4, seed=3).quiz
    for items in zip(*(paper.items for paper in quiz.papers)):
        assert len({(item.variant.template, item.part_points) for item in items}) == 1
        assert len({item.variant.fingerprint for item in items}) == 4
        for one, other in pairwise(items):
            assert [*map(key_text, one.variant.question.parts)] != [*map(key_text, other.variant.question.parts)]


def test_a_new_entry_or_version_leaves_the_other_questions_alone():
    old = make(blueprint=blueprint({"topic": "cnn-size", "n": 4}), versions=2, seed=1).quiz
    new = make(blueprint=blueprint({"topic": "cnn-params"}, {"topic": "cnn-size", "n": 4}), versions=3, seed=1).quiz
    assert [paper.items for paper in old.papers] == [paper.items[1:] for paper in new.papers[:2]]


def test_asking_for_more_questions_than_exist_says_how_many_do(few):
    with pytest.raises(QuizgenError, match="only 3 distinct questions, and 4"):
        make("mine", n=4, **few)
    assert quizgen.list_quizzes() == []


def test_when_variants_run_short_neighbours_still_differ_and_the_summary_says_so(few):
    made = make("mine", n=1, versions=30, **few)
    assert all(one != other for one, other in pairwise(prints(made.quiz)))
    assert "3 for 30 papers" in made.notices[0]


def test_shuffling_reorders_within_the_section():
    quiz = make(blueprint=blueprint({"topic": "cnn-size", "n": 6}, shuffle=True), versions=4, seed=1).quiz
    orders = [[item.slot for item in paper.items] for paper in quiz.papers]
    assert len({tuple(order) for order in orders}) > 1 and len({frozenset(order) for order in orders}) == 1


def test_pinned_givens_are_on_every_version_however_dull():
    entry = {"template": "cnn-size/unused-pixels", "given": {"input": 9, "kernel": 3, "stride": 3}}
    made = make(blueprint=blueprint(entry), versions=3)
    assert [paper.items[0].variant.answers["columns"] for paper in made.quiz.papers] == [0, 0, 0]
    assert made.notices == []


def test_a_make_up_has_the_same_blueprint_and_no_earlier_question():
    exam = make(
        blueprint=blueprint({"topic": "cnn-size", "n": 8, "points": 2}, title="Final"), versions=20, seed=1
    ).quiz
    make_up = make(avoid=exam.code, versions=20, seed=1).quiz
    assert (make_up.form, make_up.papers[0].points) == (exam.form, 16)
    assert not {each for paper in prints(exam) for each in paper} & {
        each for paper in prints(make_up) for each in paper
    }


@pytest.mark.parametrize(
    "entry",
    [
        {"template": "cnn-size/layer", "given": {"input": 9, "kernel": 3}},
        {"written": "Why?", "answer": "Because."},
        {"template": "mine/few", "n": 2},
    ],
)
def test_a_make_up_refuses_a_fixed_or_exhausted_slot_by_name_unless_it_may_be_reused(entry, few):
    exam = make(blueprint=blueprint({"topic": "cnn-params"}, entry), **few)
    with pytest.raises(QuizgenError, match=r"Section 1, entry 2 \(.*reuse = true"):
        make(avoid=exam.code, **few)
    allowed = make(blueprint=blueprint({"topic": "cnn-params"}, entry | {"reuse": True}), avoid=exam.code, **few)
    assert len(allowed.quiz.slots) == len(exam.quiz.slots)


def test_a_late_student_gets_a_new_paper_and_nobody_elses_changes():
    enrolled = [Student("Alex Lee", "1"), Student("Alex Lee", "2")]
    before = make("cnn-size", n=5, roster=enrolled).quiz
    quizgen.add(before.code, roster=[*enrolled, Student("Alex Lee", "3")], formats=())
    after = quizgen.load(before.code)
    assert after.papers[:2] == before.papers and after.papers[2].student.id == "3"
    assert len({each for paper in prints(after) for each in paper}) == 15
    with pytest.raises(QuizgenError, match="already has a paper"):
        quizgen.add(before.code, roster=enrolled, formats=())


def test_redraw_replaces_one_slot_and_old_codes_still_open_old_keys():
    before = make("cnn-size", n=4, roster=[Student("A", "1"), Student("B", "2")]).quiz
    quizgen.redraw(before.code, 2, template="cnn-params/macs", formats=())
    after = quizgen.load(before.code)
    for old, new in zip(before.papers, after.papers, strict=True):
        assert [a == b for a, b in zip(old.items, new.items)] == [True, False, True, True]
        assert (new.student, new.points, new.items[1].variant.template) == (old.student, old.points, "cnn-params/macs")
        (kept,) = quizgen.load(old.code).papers
        assert (kept.items, kept.replaced_by) == (old.items, new.code)


def test_two_students_cannot_share_an_id():
    with pytest.raises(QuizgenError, match="Two students have the id A1"):
        make("cnn-size", roster=[Student("Ada", "a1"), Student("Bo"), Student("Chen"), Student("Di", "A1")])


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="verisons"):
        make("cnn-size", verisons=2)


DOUBLE = """
from quizgen.authoring import *


class One(Givens):
    a: Positive


@template("mine/double", title="Double", draw=lambda draw: One(a=draw.integer(10, 99)))
def double(given: One) -> Question:
    return Question(f"Take {given.a}.", parts=[Number("twice", "Double it.", FACTOR * given.a)], solution=["Double."])
"""


@pytest.mark.parametrize("amend", [partial(quizgen.add, versions=1), partial(quizgen.redraw, number=2)])
def test_a_recomputed_key_stays_corrected_after_an_addition_or_a_redraw(amend):
    for folder, factor in (("wrong", "3"), ("fixed", "2")):
        Path(folder).mkdir()
        Path(folder, "double.py").write_text(DOUBLE.replace("FACTOR", factor))
    code = make(blueprint=blueprint({"template": "mine/double"}, {"topic": "knn"}), templates="wrong").code
    quizgen.correct(code, 1, rekey=True, reason="It tripled", apply=True, templates="fixed")
    for quiz in (amend(code, formats=(), templates="fixed").quiz, quizgen.load(code)):
        variants = [paper.items[0].variant for paper in quiz.papers]
        assert [each.answers["twice"] for each in variants] == [2 * each.givens["a"] for each in variants]


def test_large_print_names_one_student():
    roster = [Student("Alex Lee", "1"), Student("Alex Lee", "2"), Student("Zoë Núñez", "3")]
    quiz = make("cnn-size", n=1, roster=roster, large_print=["2", "zoë núñez"]).quiz
    assert [paper.student.large_print for paper in quiz.papers] == [False, True, True]
    with pytest.raises(QuizgenError, match="Give the id instead: 1, 2"):
        make("cnn-size", roster=roster, large_print="Alex Lee")
