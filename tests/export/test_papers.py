"""The printed paper and its key."""

import json
import re
import socket
from pathlib import Path
from select import select

import pypdfium2
import pytest
import zxingcpp
from msgspec.structs import replace

import quizgen
from quizgen import Student
from quizgen.export.interface import Run, find_format
from quizgen.export.maths import plain
from quizgen.export.pages.class_lists import marking_sheets
from quizgen.export.pages.print_medium import PRINT
from quizgen.export.pages.typesetting import print_made
from quizgen.questions.posed import key_text
from tests.pdfs import file_named, page_texts, pictures, places, text_of

SEED = "a-seed-that-must-not-leak"
TITLE = '50% & <b>_ε_ $5 "x" \\ </style>'


@pytest.fixture(scope="module")
def twenty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twenty")
    return quizgen.make("cnn-size", n=20, seed=SEED, title=TITLE, paper="letter", out=folder, db=folder / "q.db")


def test_twenty_questions_take_at_most_five_pages_each_with_its_code_and_number(twenty):
    pages = page_texts(file_named(twenty, "paper"))
    assert len(pages) <= 5
    for number, text in enumerate(pages, 1):
        assert twenty.quiz.papers[0].code in text and f"Page {number} of {len(pages)}" in text and TITLE in text
    assert "Name" in pages[0] and "Student ID" in pages[0]
    assert pypdfium2.PdfDocument(file_named(twenty, "paper"))[0].get_size() == (612, 792)


def test_no_question_is_split_across_pages(twenty):
    for text in page_texts(file_named(twenty, "paper")):
        # Each question has its marks at its head, and at its foot a box that is labelled Answer or (a).
        assert len(re.findall(r"\b\d+\. \d+ marks?", text)) == text.count("Answer") + text.count("(a)") // 2 > 0


def test_the_key_is_marked_on_every_page_and_starts_with_its_table(twenty):
    pages = page_texts(file_named(twenty, "key"))
    assert all("ANSWER KEY" in text for text in pages)
    table, solutions = " ".join(pages).split("Worked solutions")
    for number, item in enumerate(twenty.quiz.papers[0].items, 1):
        answers = " ".join(key_text(part) for part in item.variant.question.parts)
        assert f" {number} {item.points} {answers} " in re.sub(r"\([a-z]\) ", "", table)
    assert "Common wrong answers" in solutions


def test_papers_are_made_without_sight_of_keys_solutions_or_the_seed():
    """Two quizzes that differ only in what is secret give the same bytes."""

    def blinded(item):
        question = item.variant.question
        parts = tuple(
            replace(part, key="?", rubric=())
            if part.kind == "written"
            else replace(part, key=(0,) * len(part.key), mistakes=())
            for part in question.parts
        )
        return replace(
            item,
            variant=replace(item.variant, answers={}, givens={}, question=replace(question, parts=parts, solution=())),
        )

    def handed_out(quiz, name):
        return [file for file in find_format(name)(quiz, Run()) if file.path.startswith("papers/")]

    quiz = quizgen.make("all", n=12, seed=SEED, formats=()).quiz
    paper = replace(quiz.papers[0], items=tuple(map(blinded, quiz.papers[0].items)))
    slots = tuple(replace(slot, structure=None) for slot in quiz.slots)
    for name in ("html", "pdf"):
        assert handed_out(replace(quiz, seed="", slots=slots, papers=(paper,)), name) == handed_out(quiz, name) != []


def test_a_worksheets_handout_has_solutions_but_no_seed_or_marking_notes():
    made = quizgen.make("cnn-size", n=3, worksheet=True, seed=SEED, out="w")
    sheet, handout = text_of(file_named(made, "paper")), text_of(file_named(made, "solutions"))
    assert file_named(made, "solutions").parent.name == "keys" and "Answer:" in handout
    assert "mark" not in sheet + handout and SEED not in handout and "not for students" not in handout


def test_html_is_one_offline_file_with_mathml_and_the_title_as_text():
    made = quizgen.make("cnn-size", n=8, title=TITLE, formats="html")
    html = file_named(made, "paper").read_text()
    assert "<math" in html and "&lt;b&gt;_ε_ $5" in html and html.count("</style>") == html.count("<style>")
    assert not re.search(r"""(src|href)=["'](?!data:)|url\((?!data:)|<script""", html)


def test_rendering_never_fetches():
    Path("secret.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><text y="9">SECRET</text></svg>')
    with socket.create_server(("127.0.0.1", 0)) as listener:
        site = f"http://127.0.0.1:{listener.getsockname()[1]}"
        images = "".join(
            f'<image href="{url}" width="50" height="20"/>'
            for url in (f"{site}/a.png", Path("secret.svg").resolve().as_uri())
        )
        Path("logo.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="50" height="20">{images}</svg>')
        markup = f"<img src='{site}/b.png'> ![c]({site}/c.png)"
        Path("exam.toml").write_text(
            f'logo = "logo.svg"\ninstructions = "{markup}"\n[[section]]\nquestions = [{{topic = "cnn-size"}}]'
        )
        text = text_of(file_named(quizgen.make(blueprint="exam.toml"), "paper"))
        callers, _, _ = select([listener], [], [], 0)
    assert callers == [] and "SECRET" not in text and "<img src=" in text


@pytest.mark.parametrize(
    ("latex", "typeset", "text"),
    [
        ("x - 1", "𝑥\u00a0−\u00a01", "x − 1"),
        ("(-h, 2)", "(−ℎ,\u00a02)", "(−h, 2)"),
        (r"\ln \alpha", "ln\u202f𝛼", "ln α"),
        (r"w_1^2 < 123456", "𝑤<sub>1</sub><sup class=tucked>2</sup>\u00a0&lt;\u00a0123\u202f456", "w₁² < 123,456"),
    ],
)
def test_flat_formulas_are_set_as_mathematical_text(latex, typeset, text):
    assert (PRINT.maths(latex), plain(latex)) == (typeset, text)


def test_only_the_stacked_piece_of_a_formula_becomes_a_picture():
    assert re.fullmatch(r'𝑑.=.<img [^>]*alt="√\(a \+ 1\)"[^>]*>.\+.1', PRINT.maths(r"d = \sqrt{a + 1} + 1"))
    assert "<img" not in PRINT.maths(r"\left\lfloor \frac{a}{b} \right\rfloor")


def test_any_number_of_workers_and_any_format_give_the_same_questions(cli):
    request = ["make", "--topic", "cnn-params", "--n", 3, "--versions", 2, "--seed", 5, "--style", "choice"]
    one = cli.json(*request, "--workers", 1, "--format", "pdf", "--format", "json", "--out", "one")
    cli(*request, "--format", "json", "--out", "two")
    keys = [json.loads(Path(folder, "keys/quiz.json").read_text())["versions"] for folder in ("one", "two")]
    assert [version["questions"] for version in keys[0]] == [version["questions"] for version in keys[1]]
    cli("export", one["code"], "--workers", 3, "--out", "three")
    printed = list(Path("one").glob("*/*.pdf"))
    assert any(path.name.startswith("all-papers") for path in printed)
    for path in printed:
        assert path.read_bytes() == Path("three", *path.parts[1:]).read_bytes(), path


NAMES = ["Zoë Núñez", "Thị Lan Nguyễn", "../../<b>Eve</b> & 'co'", "Alex Lee", "Alex Lee", "Sam O'Brien"]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    roster = [Student(name, f"00{index}") for index, name in enumerate(NAMES)]
    sections = [
        {"title": "All", "questions": [{"topic": "all", "n": 9}, {"topic": "cnn-size", "n": 2, "style": "choice"}]}
    ]
    return quizgen.make(
        blueprint={"section": sections},
        roster=roster,
        large_print="004",
        seed=2,
        out=folder / "out",
        db=folder / "q.db",
    )


def own_files(made):
    return [file_named(made, f"paper-00{paper.version}") for paper in made.quiz.papers]


def test_versions_have_the_same_pages_and_their_boxes_in_the_same_places(exam):
    files = [*own_files(exam)[:4], file_named(exam, "outline")]
    assert len({len(page_texts(path)) for path in files}) == 1
    boxes = [sorted(places(path, "Answer")) for path in files]
    assert boxes[0] and all(each == boxes[0] for each in boxes)
    assert all("ran short" in notice for notice in exam.notices)


def test_each_students_file_is_tagged_named_and_inside_the_folder(exam):
    for paper, path in zip(exam.quiz.papers, own_files(exam)):
        assert path.resolve().parent == (exam.folder / "papers").resolve()
        assert pypdfium2.PdfDocument(path).is_tagged()
        assert all(paper.student.name in text and paper.student.id in text for text in page_texts(path))


def test_every_page_has_a_qr_code_that_holds_only_the_papers_code(exam):
    for picture in pictures(own_files(exam)[0], dpi=150):
        assert [found.text for found in zxingcpp.read_barcodes(picture)] == [exam.quiz.papers[0].code]


def test_double_sided_printing_never_puts_two_students_on_one_sheet(exam):
    owners = [re.findall(r"Paper (\w{4}-\w{4})", text) for text in page_texts(file_named(exam, "all-papers"))]
    assert all(back in (front, []) for front, back in zip(owners[::2], owners[1::2], strict=True))
    assert {owner[0] for owner in owners if owner} == {paper.code for paper in exam.quiz.papers}


def test_large_print_is_larger_and_carries_no_label(exam):
    normal, large = (page_texts(path) for path in own_files(exam)[3:5])
    assert len(large) > 1.5 * len(normal)
    assert (
        "large print" not in " ".join([*large, own_files(exam)[4].name, text_of(file_named(exam, "sign-in"))]).lower()
    )


def test_large_print_stays_within_the_margins():
    wide = [{"template": id, "difficulty": "hard"} for id in ("hmm/viterbi", "neuron/truth-table", "detection/nms")]
    made = quizgen.make(
        blueprint={"section": [{"questions": wide}]}, roster=[Student("Ada")], large_print="Ada", seed=1
    )
    for page in pictures(file_named(made, "paper"), dpi=72):
        assert page.crop((page.width - 48, 0, page.width, page.height)).getextrema() == (255, 255)


def test_the_lists_have_a_line_for_every_paper(exam):
    marking = text_of(file_named(exam, "marking-sheets"))
    for paper in exam.quiz.papers:
        assert marking.count(paper.code) == len(paper.items)
        assert paper.code in text_of(file_named(exam, "class-key")) and paper.code in text_of(
            file_named(exam, "sign-in")
        )
    entries = dict(re.findall(r"(\w{4}-\w{4}) (.*?)(?=\w{4}-\w{4}|$)", text_of(file_named(exam, "class-key"))))
    for paper in exam.quiz.papers:
        for number, item in enumerate(paper.items, 1):
            for label, part, _ in item.labelled(number):
                assert part.kind == "written" or f"{label}: {key_text(part)}" in entries[paper.code].replace("−", "-")
    assert {path.parent.name for path in exam.files if "key" in path.name or "marking" in path.name} == {"keys"}


def test_every_page_of_a_marking_sheet_has_its_legend_and_no_line_is_lost():
    quiz = quizgen.make(template="knn/classify", n=1, versions=50, seed=1, formats=()).quiz
    (sheet,) = marking_sheets(quiz)
    pages = page_texts(print_made(sheet).content)
    assert len(pages) > 1 and all("Left out the square root" in text for text in pages)
    assert re.findall(r"(\S+) Version", " ".join(pages)) == [paper.code for paper in quiz.papers]


def test_a_late_paper_matches_the_others_and_changes_none():
    made = quizgen.make("cnn-size", n=8, versions=3, seed=4, out="first")
    late = quizgen.add(made.code, roster=[Student("Ada")], out="first")
    assert places(file_named(late, "paper-004"), "Answer") == places(own_files(made)[0], "Answer")
    again = quizgen.export_quiz(made.quiz.papers[1].code, out="again")
    assert file_named(again, "paper").read_bytes() == own_files(made)[1].read_bytes()


def test_shuffled_versions_have_the_same_page_count():
    blueprint = {"cover": False, "section": [{"shuffle": True, "questions": [{"topic": "cnn-params", "n": 8}]}]}
    made = quizgen.make(blueprint=blueprint, versions=6, seed=1, solutions=False)
    assert len({len(page_texts(path)) for path in own_files(made)}) == 1


def test_a_character_that_no_font_has_is_reported_with_a_font_to_install():
    made = quizgen.make("cnn-size", n=1, roster=[Student("\U00016e41\U00016e60")])
    assert "Noto Sans Medefaidrin" in made.notices[0]
