"""The traps of each format, on questions written to step on them."""

import re
from functools import cache
from io import BytesIO

import pytest
import qti2latex
from lxml import etree
from moodle_xml_parser.parser import parse_file
from PIL import Image

import quizgen
from quizgen import bank
from quizgen.authoring import Canvas
from quizgen.export.lms.pictures import pictures
from tests.lms.checkers import pyslet_score, qti_problems
from tests.lms.readers import canvas, moodle
from tests.lms.readers.model import page, visible
from tests.lms.sitting import FORMATS, by_template, imported, sit
from tests.lms.templates.awkward import TEXTS
from tests.pdfs import file_named

every_format = pytest.mark.parametrize("format", FORMATS)


@pytest.fixture(scope="module")
def made(tmp_path_factory, awkward):
    out = tmp_path_factory.mktemp("awkward")
    title = "/=A/B <i> & \x07"
    return bank("awkward", variants=2, seed=1, title=title, formats=FORMATS, out=out, db=out / "db", templates=awkward)


@pytest.fixture(scope="module")
def read(made):
    return cache(lambda format: by_template(made, format))


@pytest.fixture
def first(read):
    return lambda format, name: read(format)[f"awkward/{name}"][0][0]


def told(made, system, phrase, name):
    return any(each.startswith(system) and phrase in each and f"(awkward/{name})" in each for each in made.notices)


@every_format
def test_every_kind_of_question_is_marked_as_the_key_says_or_is_named_as_left_out(made, read, format):
    for pairs in read(format).values():
        for question, item in pairs:
            sit(question, item, format)
    missing = {slot.title for slot in made.quiz.slots if not read(format)[slot.template]}
    expected = {"canvas": {"long"}, "blackboard": {"one-figure", "two-figures"}, "brightspace": {"two-figures"}}
    assert missing == expected.get(format, set())
    assert all(told(made, format.capitalize(), "Left out", name) for name in missing)


@every_format
def test_both_edges_pass_where_binary_fractions_would_lose_one(awkward, format):
    made = bank(template="awkward/edges", variants=60, seed=1, formats=format, templates=awkward)
    pairs = by_template(made, format)["awkward/edges"]
    assert len(pairs) == 60
    for question, item in pairs:
        sit(question, item, format)


@every_format
def test_an_instructors_text_arrives_as_text(first, format):
    texts = [" ".join(text.split()) for text in TEXTS]
    for name in ("text-in-choice", "text-in-parts", "text-in-blanks"):
        assert all(text in visible(first(format, name).stem) for text in texts)
        assert "<span" in first(format, name).stem
        # MathJax would find its delimiters within one run of text.
        assert not any(r"\(y" in run or "$$" in run for run in page(first(format, name).stem).itertext())
    assert sorted(map(visible, first(format, "text-in-choice").fields[0].options)) == sorted(texts)
    assert sorted(map(visible, first(format, "formula-options").fields[0].options)) == ["+B2", "-C3", "=A1", "@D4"]
    assert page(first(format, "code").stem).findtext(".//pre/code") == "if a < b:\n\tprint({1: 2})\n"


def test_options_and_feedback_survive_inside_a_cloze(first):
    question, texts = first("moodle", "text-in-parts"), [" ".join(text.split()) for text in TEXTS]
    assert [field.kind for field in question.fields] == ["one", "number"]
    options = list(map(visible, question.fields[0].options))
    assert sorted(options) == sorted(texts)
    for index, text in enumerate(texts):
        assert visible(question.mark([options.index(texts[1]), str(10 + index)])[1]) == text


def test_a_lone_brace_in_a_formula_does_not_swallow_moodles_tags(first):
    question = first("moodle", "text-in-blanks")
    assert r"\(\left\{ x < 1 \right.\)" in visible(question.stem) and "<p>" not in visible(question.stem)
    assert len(page(question.stem).findall(".//input")) == 2 and len(page(question.stem).findall(".//td")) == 4


def test_moodle_uses_its_own_type_for_each_kind(first):
    types = {"zero": "numerical", "three-right": "multichoice", "matching": "matching", "essay": "essay"}
    types |= dict.fromkeys(["whole-grid", "steps", "path", "eleven-right", "two-way"], "cloze")
    assert {name: first("moodle", name).type for name in types} == types


def test_moodle_has_a_category_for_each_topic_and_template(made, first):
    question = first("moodle", "zero")
    *above, name = moodle.levels(question.pool)
    assert above == ["$course$", "top", f"/ =A/B ＜i＞ & {made.code}", "awkward"] and re.fullmatch(r"Q\d+ zero", name)
    assert question.tags == ["awkward", "awkward/zero"]


def test_a_cloze_weighs_its_parts_as_the_paper_does(first):
    question = first("moodle", "steps")
    right = [visible(option) for option in question.fields[0].options].index(r"\(L_1\)")
    assert question.points == 4
    assert question.mark([1 - right, "0.67", "0"])[0] == 0.5
    assert question.mark([right, "0", "0"])[0] == 0.25


def test_the_width_of_a_cloze_box_says_nothing_of_its_key(first):
    assert len({max(map(len, field.options)) for field in first("moodle", "whole-grid").fields}) == 1


def test_each_of_two_close_mistakes_gets_its_own_diagnosis(first):
    question = first("moodle", "close-mistakes")
    assert [question.mark([typed]) for typed in ("0.5", "0.51", "0.9")] == [(0, "First."), (0, "Second."), (0, "")]


@pytest.mark.parametrize("format", FORMATS[:3])
def test_a_wrong_tick_cancels_a_right_one(read, format):
    question, item = read(format)["awkward/three-right"][0]
    key = set(item.variant.question.parts[0].key)
    assert question.mark([key | {min(set(range(5)) - key)}])[0] == pytest.approx(2 / 3, abs=1e-5)


@every_format
def test_the_number_of_fields_does_not_tell_how_many_survive(first, format):
    assert len(first(format, "survivors").fields) == 4 and "left over" in first(format, "survivors").stem


def test_qti_marks_a_sequence_whole_and_the_others_say_that_they_do_not(made, first):
    assert first("qti21", "path").mark([0, 1])[0] == 0
    assert told(made, "Moodle", "position by position", "path") and told(made, "Canvas", "position by position", "path")


def test_moodle_says_that_it_leaves_out_an_essay_among_other_parts(made, first):
    assert told(made, "Moodle", "written part", "mixed") and "Why?" not in first("moodle", "mixed").stem
    assert [field.kind for field in first("qti21", "mixed").fields] == ["number", "essay"]


def test_a_canvas_item_asks_the_final_part_and_shows_what_leads_to_it(made, first):
    question = first("canvas", "steps")
    assert (question.type, question.points) == ("numerical", 4) and told(made, "Canvas", "final part", "steps")
    text = visible(question.stem)
    assert "Answer only part (b)" in text and "Which norm suits?" in text and r"\(L_2\)" in text and "rest" not in text


def test_canvas_asks_for_a_small_value_scaled(made, first):
    question = first("canvas", "tiny")
    assert "10^{3}" in question.stem and told(made, "Canvas", "power of ten", "tiny")
    assert [question.mark([typed])[0] for typed in ("0.0143", "0.0000143", "0")] == [1, 0, 0]


def test_canvas_takes_whole_numbers_in_blanks_and_decimals_as_choices(made, first):
    assert first("canvas", "whole-grid").mark(["1", "−20", "3,000", "0", " 5", "6"])[0] == 1
    assert first("canvas", "decimal-grid").type == "multiple_choice"
    assert told(made, "Canvas", "multiple choice", "decimal-grid") and told(made, "Canvas", "as 0", "zero")
    assert first("blackboard", "wide-grid").type == "MC" and told(made, "Blackboard", "10 blanks", "wide-grid")


def test_all_versions_of_an_exams_question_take_one_form(awkward):
    options = {"template": "awkward/sometimes-whole", "seed": 1, "formats": "canvas", "templates": awkward}
    assert len({each.type for each in imported(bank(variants=12, **options), "canvas")}) == 2
    assert {each.type for each in imported(quizgen.make(versions=12, **options), "canvas")} == {"multiple_choice"}


def test_a_canvas_exam_arrives_unpublished_and_keeps_its_solutions_back(made):
    exam = quizgen.make("cnn-size", n=2, formats="canvas")
    for each, hidden in ((made, ""), (exam, "always")):
        settings = canvas.documents(file_named(each, "canvas"))[2]
        assert (settings.findtext("available"), settings.findtext("hide_results")) == ("false", hidden)


@pytest.mark.parametrize("format", ["moodle", "canvas", "qti21", "brightspace"])
def test_a_figure_is_drawn_with_its_text_and_described(first, format):
    question = first(format, "one-figure")
    assert len(question.pictures) == (1 if format == "brightspace" else 2)
    for png in question.pictures.values():
        darkest, lightest = Image.open(BytesIO(png)).convert("L").getextrema()
        assert darkest < 100 and lightest == 255
    assert 'A "asked" <here> {' in [
        *page(question.stem).xpath(".//img/@alt"),
        visible(question.stem).split("Figure: ")[-1][:18],
    ]


def test_a_figure_in_a_script_that_our_fonts_lack_is_drawn_with_the_systems(monkeypatch):
    skipped = []
    monkeypatch.setattr("resvg_py.svg_to_bytes", lambda svg, **options: skipped.append(options["skip_system_fonts"]))
    for label in ("x₁ − θ ≥ é", "Ось", "محور", "ציר", "अक्ष", "轴"):
        drawing = Canvas(40, 20)
        drawing.text((20, 10), label)
        pictures([drawing.figure("A label")])
    assert skipped == [True, True, False, False, False, False]


def test_blackboard_gets_a_file_for_each_pool_and_none_too_long(awkward):
    made = bank(template=["awkward/zero", "awkward/few"], variants=251, formats="blackboard", templates=awkward)
    assert [len(path.read_text().splitlines()) for path in made.files] == [250, 1, 5]
    assert len(quizgen.make("cnn-size", n=3, formats="blackboard").files) == 1


def test_a_format_that_can_take_nothing_says_so_and_the_bank_is_kept(awkward):
    with pytest.raises(
        quizgen.QuizgenError, match=r"none of these.*shows a figure.*awkward/one-figure.*\n.*--format FORMAT"
    ):
        bank(template="awkward/one-figure", variants=1, formats="blackboard", templates=awkward)
    assert quizgen.export_quiz(quizgen.list_quizzes()[0].code, "moodle").files


def test_awkward_items_are_valid_qti(made, shared):
    assert qti_problems(file_named(made, "qti21"), shared) == set()


def test_pyslet_agrees_on_the_range(first):
    source = first("qti21", "close-mistakes").source
    assert [pyslet_score(source, RESPONSE_1=value) for value in (0.31, 0.32, 0.34, 0.35, 0.5)] == [0, 1, 1, 0, 0]


def test_moodle_xml_parser_finds_the_same_right_options(made, read):
    expected = {question.title: item for pairs in read("moodle").values() for question, item in pairs}
    found = parse_file(str(file_named(made, "moodle")))["multichoice"]
    assert len(found) == 6
    for question in found:
        right = tuple(index for index, answer in enumerate(question.options) if answer.score_fraction > 0)
        assert right == expected[question.name].variant.question.parts[0].key


def test_qti2latex_finds_the_same_types_points_and_right_options(made, read):
    expected = {question.id: (question, item) for pairs in read("canvas").values() for question, item in pairs}
    (content,) = (
        each for each in canvas.documents(file_named(made, "canvas"))[0].values() if b"<questestinterop" in each
    )
    nodes = list(qti2latex.findall_anyns(etree.fromstring(content), "item"))
    assert len(nodes) == len(expected)
    for node in nodes:
        (question, item), metadata = expected[node.get("ident")], qti2latex.get_qti_metadata(node)
        assert (metadata["question_type"], float(metadata["points_possible"])) == (
            f"{question.type}_question",
            item.points,
        )
        for comment in node.findall(".//{*}respcondition[@continue='Yes']"):
            comment.getparent().remove(comment)  # it would count an option as right for having feedback
        if (part := item.variant.question.parts[0]).kind == "choice" and question.type == "multiple_choice":
            assert list(qti2latex.get_correct_idents(node)) == [str(1001 + part.key[0])]
