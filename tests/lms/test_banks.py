"""Making a bank, adding to it, and exporting stored quizzes."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import quizgen
from quizgen import add_variants, bank
from tests.lms.readers.model import visible
from tests.lms.sitting import FORMATS, by_template, imported, sit

EXAM = {
    "title": "Midterm",
    "instructions": "Work alone.",
    "formula_sheet": True,
    "section": [
        {"instructions": "Sizes are floored.", "questions": [{"template": "cnn-size/layer", "n": 2, "points": 2.5}]},
        {
            "shuffle": True,
            "questions": [{"topic": "cnn-params", "n": 2}, {"written": "Why pool?", "answer": "For invariance."}],
        },
    ],
}


def items(made):
    return [item for paper in made.quiz.papers for item in paper.items]


def fingerprints(made):
    return [item.variant.fingerprint for item in items(made)]


def ids(made, format="moodle"):
    return [question.id for question in imported(made, format)]


def test_the_command_writes_one_file_with_so_many_distinct_variants_of_each_template(cli, catalogue):
    result = cli.json(
        "bank", "--topic", "cnn-size", "--variants", 30, "--format", "moodle", "--workers", 2, "--seed", 4
    )
    (path,) = map(Path, result["files"])
    assert path.parent.name == "keys" and result["code"] in path.name
    made = quizgen.Made(quizgen.load(result["code"]), None, [path], [])
    questions, count = imported(made, "moodle"), len(catalogue.topic("cnn-size").templates)
    assert list(Counter(question.pool for question in questions).values()) == [30] * count
    assert len(set(fingerprints(made))) == 30 * count
    assert ids(made) == ids(bank("cnn-size", variants=30, seed=4)), "one process gives what two do"


def test_a_bank_varies_difficulty_and_structure_unless_told_the_difficulty():
    def dilated(made):
        return {item.variant.givens["dilation"] != [1, 1] for item in items(made)}

    assert dilated(bank(template="cnn-size/layer", variants=6, formats=())) == {True, False}
    easy = bank(template="cnn-size/layer", variants=30, difficulty="easy", seed=1)
    assert dilated(easy) == {False} and {item.variant.givens["stride"] == [1, 1] for item in items(easy)} == {
        True,
        False,
    }
    assert all("easy" in question.tags for question in imported(easy, "moodle"))


def test_a_template_that_runs_out_is_named_and_never_repeated(awkward):
    made = bank(template=["awkward/few", "awkward/zero"], variants=8, formats=FORMATS, templates=awkward)
    assert "awkward/few (5)" in made.notices[0] and "zero" not in made.notices[0]
    for format in FORMATS:
        assert [len(pairs) for pairs in by_template(made, format).values()] == [5, 8]


def test_a_blueprints_bank_holds_the_questions_of_the_papers():
    made = bank(blueprint=EXAM, variants=4, seed="s", formats=FORMATS[:3])
    papers = quizgen.make(blueprint=EXAM, versions=4, seed="s", formats=FORMATS[:3])
    assert items(made) == items(papers)
    assert any("fixed or ran out" in notice and "written/question, 1" in notice for notice in made.notices)
    for format in FORMATS[:3]:
        assert ids(made, format) == ids(papers, format)
        assert list(Counter(question.pool for question in imported(made, format)).values()) == [4, 4, 4, 4, 1]
        for question, item in (pair for pairs in by_template(made, format).values() for pair in pairs):
            sit(question, item, format)
            assert question.type == "cloze" or question.points == item.points


@pytest.mark.parametrize("format", FORMATS)
def test_each_question_carries_its_sections_instructions_and_its_formulas(format, catalogue):
    made = quizgen.make(blueprint=EXAM, formats=format)
    stems = [visible(question.stem) for question in imported(made, format)]
    assert ["Sizes are floored." in stem for stem in stems] == [True, True, False, False, False]
    assert all(name in stems[0] for name in catalogue.template("cnn-size/layer").formulas)
    assert any("quiz's instructions" in notice for notice in made.notices) == (format not in ("canvas", "qti21"))


@pytest.mark.parametrize("format", ["moodle", "canvas", "qti21", "brightspace"])
def test_ids_follow_the_content(format):
    def made(seed, *others):
        return bank(template=["cnn-size/network", *others], variants=5, seed=seed, formats=format)

    assert ids(made(1), format) == ids(made(1, "cnn-size/layer"), format)[:5]
    assert not set(ids(made(1), format)) & set(ids(made(2), format))


def test_a_question_pinned_twice_has_two_ids_and_other_marks_make_another():
    def pinned(*points):
        entry = {"template": "cnn-size/layer", "given": {"input": 32, "kernel": 5}}
        blueprint = {"section": [{"questions": [entry | {"points": each} for each in points]}]}
        return ids(bank(blueprint=blueprint, variants=3, formats="canvas"), "canvas")

    assert len(set(pinned(1, 1) + pinned(2))) == 3


def test_a_reprint_is_the_same_byte_for_byte():
    made = bank(template="cnn-size/network", variants=3, formats=FORMATS)
    again = quizgen.export_quiz(made.code, FORMATS, out="again")
    assert [path.read_bytes() for path in again.files] == [path.read_bytes() for path in made.files]


def test_a_papers_code_exports_that_paper_alone():
    quiz = quizgen.make("cnn-size", n=3, versions=4, formats=()).quiz
    made = quizgen.export_quiz(code := quiz.papers[2].code, ["moodle", "canvas"])
    for format in ("moodle", "canvas"):
        assert [question.title[-10:-1] for question in imported(made, format)] == [code] * 3


def test_a_redrawn_quiz_exports_its_new_question_and_a_replaced_paper_its_old_one():
    entries = [{"template": "cnn-size/layer"}, {"template": "cnn-size/memory"}]
    before = quizgen.make(blueprint={"section": [{"questions": entries}]}, versions=2, formats="moodle")
    after = quizgen.redraw(before.code, 2, template="cnn-params/macs", formats="moodle", out="after")
    assert {question.tags[1] for question in imported(after, "moodle")} == {"cnn-size/layer", "cnn-params/macs"}
    old = quizgen.export_quiz(before.quiz.papers[0].code, "moodle", out="old")
    assert {question.tags[1] for question in imported(old, "moodle")} == {"cnn-size/layer", "cnn-size/memory"}
    assert set(ids(old)) < set(ids(before))


def test_no_students_name_and_no_seed_reaches_the_file():
    made = quizgen.make("cnn-size", n=2, roster=[quizgen.Student("Zebedee", "8675309")], formats="moodle")
    assert not re.search(f"Zebedee|8675309|{made.seed}", made.files[0].read_text(encoding="utf-8"))


def test_solutions_can_be_left_out(awkward):
    for solutions in (None, False):
        made = bank(template="awkward/zero", variants=1, solutions=solutions, templates=awkward)
        assert ("Worked out." in imported(made, "moodle")[0].feedback) == (solutions is None)


@pytest.mark.parametrize("source", [{"topic": "cnn-params"}, {"blueprint": EXAM}])
def test_added_variants_are_new_and_as_if_made_at_the_start(source):
    made = bank(**source, variants=3, seed=7, formats=["moodle", "canvas"], out="bank")
    more = add_variants(made.code, 2, formats=["moodle", "canvas"], out="bank")
    assert items(more) == items(bank(**source, variants=5, seed=7, formats=()))
    assert quizgen.load(made.code) == more.quiz
    # Moodle would import the old ones again as copies, while a Canvas package is a whole quiz.
    assert more.files[0].name.endswith("-variants-4-5.xml") and not set(ids(more)) & set(ids(made))
    assert {each.pool for each in imported(more, "moodle")} <= {each.pool for each in imported(made, "moodle")}
    assert len(ids(more, "canvas")) == len(ids(made)) + len(ids(more))


def test_avoid_keeps_a_bank_and_an_exam_apart_even_after_additions(awkward):
    few = {"template": "awkward/few", "formats": (), "templates": awkward}
    exam = quizgen.make(versions=2, **few)
    practice = bank(variants=1, avoid=exam.code, **few)
    practice = add_variants(practice.code, 4, formats=(), templates=awkward)
    assert len({*fingerprints(exam), *fingerprints(practice)}) == 5 == len(items(exam) + items(practice))
    assert "awkward/few (2)" in practice.notices[0]
    with pytest.raises(quizgen.QuizgenError, match="No new variant is left of awkward/few"):
        add_variants(practice.code, 1, templates=awkward)
    assert quizgen.load(practice.code) == practice.quiz
    later = quizgen.make(versions=2, avoid=practice.code, **few)
    assert set(fingerprints(later)) == set(fingerprints(exam))


def test_a_bank_with_a_short_template_also_exports_as_json(awkward):
    made = bank(template=["awkward/few", "awkward/zero"], variants=6, formats="json", templates=awkward)
    versions = json.loads(made.files[0].read_text())["versions"]
    assert [len(version["questions"]) for version in versions] == [2] * 5 + [1]


def test_only_a_bank_takes_variants():
    with pytest.raises(quizgen.QuizgenError, match="not a bank"):
        add_variants(quizgen.make("cnn-size", n=1, formats=()).code, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Say what to ask"),
        ({"topic": "cnn-sise"}, "Did you mean 'cnn-size'"),
        ({"topic": "cnn-size", "variants": 0}, "from 1 to 10,000"),
        ({"topic": "all", "variants": 10_000}, "exceed the limit"),
        ({"topic": "cnn-size", "formats": "moodel"}, "Did you mean 'moodle'"),
        ({"blueprint": EXAM, "difficulty": "easy"}, "A blueprint sets"),
        ({"topic": "cnn-size", "avoid": "nonsense"}, "not a valid code"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(options, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        bank(**options, out="out")
    assert not list(Path().iterdir())


def test_a_faulty_template_is_named_from_a_worker_too(cli):
    Path("mine").mkdir()
    Path("mine/faulty.py").write_text(
        "from quizgen.authoring import *\nclass G(Givens):\n    n: int\n"
        "@template('mine/faulty', title='t', draw=lambda draw: G(n=1))\ndef q(g: G):\n    return {}['key']\n"
    )
    asked = ["--template", "mine/faulty", "--template", "cnn-size/layer", "--templates", "mine"]
    assert "faulty.py, line 6" in cli("bank", *asked, "--variants", 200, "--workers", 2, code=2).stderr
