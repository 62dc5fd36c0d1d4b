"""What holds for every built-in template."""

import json
from pathlib import Path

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


def test_the_bank_is_as_large_as_the_readme_says(catalogue):
    kinds = [template.kind for topic in catalogue.topics() for template in topic.templates]
    readme = " ".join((Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8").split())
    assert f"{kinds.count('computed')} computed templates and {kinds.count('concept')} concept questions" in readme
    assert catalogue.faults == []
