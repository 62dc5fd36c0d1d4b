"""The forms that are made from schemas."""

import quizgen
from quizgen.questions.givens import read_givens
from quizgen.web.givens_form import GivensForm


def test_every_templates_givens_have_real_fields_and_survive_them(catalogue):
    def typed(fields):
        for field in fields:
            assert field.control != "json", field.name
            yield field.name, field.text
            for index, (kind, members) in enumerate(field.entries):
                yield f"{field.name}.{index}", str(kind)
                yield from typed(members)

    for template in (each for topic in catalogue.topics() for each in topic.templates if each.kind == "computed"):
        for difficulty in template.difficulties:
            givens, form = (
                quizgen.preview(template.id, seed=1, difficulty=difficulty, templates=catalogue).givens,
                GivensForm(template.givens),
            )
            again = form.givens(form.sent(dict(typed(form.filled(givens)))))
            assert read_givens(template.givens, again) == read_givens(template.givens, givens), template.id
