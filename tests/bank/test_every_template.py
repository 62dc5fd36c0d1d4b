"""What holds for every built-in template."""

import json
import re
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import quizgen
from quizgen.questions.grading import grade
from quizgen.questions.posed import NumericPart
from quizgen.questions.ranges import cells_of, precision_of
from quizgen.questions.rounding_steps import precisions
from quizgen.questions.settling import Manner
from quizgen.questions.variants import Recipe, candidates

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


ROUNDING_STEPS = [each.id for topic in quizgen.catalogue().topics() for each in topic.templates if each.rounds_steps]


@pytest.mark.parametrize("id", ROUNDING_STEPS)
def test_a_student_who_rounds_only_some_steps_is_right(id, catalogue, draws):
    template, toss = catalogue.template(id), Random(id).random

    def sometimes(precision):
        return lambda value: precision.step(value) if toss() < 0.5 else value

    for variant in draws(id):
        givens = template.givens.model_validate(variant.givens)
        for precision in [*precisions(template.question(givens))] * 3:
            for printed, part in zip(variant.question.parts, template.question(givens, sometimes(precision)).parts):
                if isinstance(printed, NumericPart) and printed.precision:
                    typed = [precision_of(part).round(cell) for cell in cells_of(part, part.value)]
                    assert grade(printed, typed).credit == 1, (variant.givens, part.name, typed)


@pytest.mark.parametrize("id", ["activations/range", "networks/parameters", "networks/topology"])
def test_the_smallest_easy_draws_fill_a_class_of_300(id, catalogue):
    recipe, used = Recipe(catalogue.template(id), "easy", Manner(), "one slot"), set()
    for version in range(300):
        used.update(variant.fingerprint for variant in islice(candidates(recipe, str(version), used), 1))
    assert len(used) == 300


def test_the_bank_is_as_large_as_the_readme_says(catalogue):
    kinds = [template.kind for topic in catalogue.topics() for template in topic.templates]
    readme = " ".join((Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8").split())
    assert f"{kinds.count('computed')} computed templates and {kinds.count('concept')} concept questions" in readme
    assert catalogue.faults == []


def test_no_topic_imports_from_another():
    bank = Path(__file__).parents[2] / "question_bank"
    imports = {
        path: re.findall(r"question_bank\.([a-z]\w*)", path.read_text(encoding="utf-8")) for path in bank.rglob("*.py")
    }
    assert [
        (path.name, topic) for path, topics in imports.items() for topic in topics if topic != path.parent.name
    ] == []
