"""What holds for every built-in template."""

import json

import pytest

import quizgen

TOPICS = quizgen.catalogue().topic_names()


def agrees(actual, expected, tolerance):
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(agrees(a, e, tolerance) for a, e in zip(actual, expected))
    return actual == expected if isinstance(expected, str) else abs(actual - expected) <= tolerance


@pytest.mark.parametrize("topic", TOPICS)
def test_a_seeded_sample_passes_check(topic, catalogue, request):
    checkups = quizgen.check(topic, draws=request.config.getoption("--draws"), templates=catalogue)
    assert {each.template: each.faults + each.notes for each in checkups if each.faults or each.notes} == {}


@pytest.mark.parametrize("topic", TOPICS)
def test_the_worked_examples_are_solved(topic, catalogue, shared):
    cases = json.loads((shared / "cases" / "worked-examples.json").read_text())
    cases = [case for case in cases if case["template"].startswith(f"{topic}/")]
    if not cases:
        pytest.skip("no worked example for this topic")
    for case in cases:
        answers = quizgen.solve(case["template"], case["given"], templates=catalogue).answers
        for name, expected in case["answers"].items():
            assert agrees(answers[name], expected, case.get("tolerance", 1e-9)), (case, answers)
