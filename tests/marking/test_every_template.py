"""What marking promises for every template in the catalogue."""

from decimal import Decimal
from fractions import Fraction

import pytest

import quizgen
from quizgen.jobs.answering import mark_answer, mark_question
from quizgen.marking.rekeying import rekeyed
from quizgen.questions.givens import read_givens
from quizgen.questions.numbers import round_half_away
from quizgen.questions.posed import NumericPart, key_text, wrong_answers
from quizgen.questions.question import Numeric
from quizgen.questions.ranges import cells_of, in_form_of, precision_of
from quizgen.questions.rounding_steps import precisions


@pytest.fixture(scope="module", params=quizgen.catalogue().topic_names())
def variants(request, catalogue):
    """Each template of a topic, at each difficulty, in both styles."""
    return [
        quizgen.preview(template.id, seed=f"{level}{seed}", difficulty=level, style=style, templates=catalogue)
        for template in catalogue.topic(request.param).templates
        for level in template.difficulties
        for style in ("open", "choice")
        for seed in range(1 + request.config.getoption("--draws") // 46)
    ]


def closed(variant):
    return [part for part in variant.question.parts if part.kind != "written"]


def test_the_printed_key_scores_full_marks(variants, catalogue):
    for variant in variants:
        judged = mark_question(variant, {part.name: key_text(part) for part in closed(variant)}, templates=catalogue)
        assert {each.outcome for each in judged} <= {"right", "written"}, (variant.template, variant.givens, judged)


def test_each_named_mistake_is_diagnosed(variants):
    for variant in variants:
        for part in closed(variant):
            for text, diagnosis in wrong_answers(part):
                judged = mark_answer(part, text)
                assert judged.credit < 1 and " Or: ".join(judged.diagnoses) == diagnosis, (
                    variant.template,
                    text,
                    judged,
                )


def test_rounded_intermediate_results_are_accepted(variants, catalogue):
    for variant in variants:
        template = catalogue.template(variant.template)
        givens = read_givens(template.givens, variant.givens)
        for precision in precisions(template.question(givens)):
            for printed, part in zip(variant.question.parts, template.question(givens, precision.step).parts):
                if isinstance(printed, NumericPart) and printed.precision:
                    typed = [precision_of(part).round(cell) for cell in cells_of(part, part.value)]
                    assert mark_answer(printed, typed).outcome == "right", (variant.template, variant.givens, typed)


def test_a_named_mistake_carried_on_earns_the_later_marks(variants, catalogue):
    for variant in variants:
        template = catalogue.template(variant.template)
        declared = {each.name: each for each in template.question(read_givens(template.givens, variant.givens)).parts}
        printed = {part.name: part for part in variant.question.parts}
        for part in closed(variant):
            source = printed[part.needs[0]] if part.needs else None
            for mistake in source.mistakes if isinstance(source, NumericPart) else ():
                cells = [int(cell) if cell == int(cell) else Fraction(cell) for cell in mistake.answer]
                values = [in_form_of(declared[source.name], cells), *(declared[name].value for name in part.needs[1:])]
                answer = _carried(declared[part.name], values)
                if answer is not None and any(cells):
                    answers = {source.name: source.text(mistake.answer), part.name: answer}
                    judged = dict(zip(printed, mark_question(variant, answers, templates=catalogue)))[part.name]
                    assert judged.credit == 1, (variant.template, variant.givens, answers, judged)


def _carried(part, values):
    try:
        value = part.follows.by(*values)
    except (ValueError, ArithmeticError):
        return None
    if not isinstance(part, Numeric):
        return value if isinstance(value, str) and len(value) > 1 else None
    cells = cells_of(part, value)
    return cells and [f"{Decimal(round_half_away(cell, 12)).normalize():f}" for cell in cells]


def test_recomputing_an_unchanged_template_gives_the_printed_keys(variants, catalogue):
    for variant in variants:
        again = rekeyed(variant, catalogue.template)
        assert [part.key for part in again.question.parts] == [part.key for part in variant.question.parts], (
            variant.template
        )
