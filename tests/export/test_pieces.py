"""Papers are put together from blocks that are laid out once. Nobody should be able to tell."""

import re
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageFilter

import quizgen
from quizgen import Student
from quizgen.export.pages import pictures as own_pictures
from quizgen.export.pages.paper import paper_page
from quizgen.export.pages.print_medium import PRINT
from quizgen.export.pages.typesetting import print_sheet
from tests.pdfs import file_named, page_texts, pictures, places, text_of

WITH_GRIDS_AND_FIGURES = ["knn/classify", "hmm/viterbi", "cnn-forward/pipeline", "svm/fit"]
GRADIENT = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"><linearGradient id="g"><stop stop-color="#000"/>'
    '<stop offset="1" stop-color="#fff"/></linearGradient><rect width="90" height="40" fill="url(#g)" opacity=".8"/></svg>'
)


def blueprint(*questions, **form):
    return {**form, "section": [{"title": "Part one", "questions": list(questions)}]}


def papers(made):
    return sorted(path for path in made.files if path.name.startswith("paper-"))


def difference(one, other):
    """The most that two pages differ anywhere, out of 255, overlooking shifts of less than a pixel."""
    blurred = (page.filter(ImageFilter.GaussianBlur(2)) for page in (one, other))
    return ImageChops.difference(*blurred).getextrema()[1]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    questions = [{"template": id} for id in WITH_GRIDS_AND_FIGURES]
    roster = [Student(name) for name in ("Ada Quill", "Bo Zhang", "Cy Wexford")]
    return quizgen.make(blueprint=blueprint(*questions), roster=roster, seed=1, out=folder, db=folder / "q.db")


@pytest.mark.parametrize("cover", [True, False])
def test_a_paper_looks_as_if_it_had_been_laid_out_whole(cover, monkeypatch):
    written = {"written": "Why?", "answer": "Because.", "lines": 3}
    questions = [*({"template": id} for id in WITH_GRIDS_AND_FIGURES), {"topic": "foundations", "n": 3}, written]
    made = quizgen.make(blueprint=blueprint(*questions, cover=cover, formula_sheet=True), seed=2)
    monkeypatch.setattr(own_pictures, "_canvas", lambda url: None)  # WeasyPrint draws the figures' labels too
    whole = print_sheet(paper_page(made.quiz, made.quiz.papers[0], PRINT)).content
    for ours, theirs in zip(pictures(papers(made)[0], 72), pictures(whole, 72), strict=True):
        assert difference(ours, theirs) < 30


def test_a_paper_is_the_same_whatever_was_printed_before_it(exam, cli):
    cli("export", exam.quiz.papers[2].code, "--db", exam.folder / "q.db", "--out", "alone")
    (alone,) = Path("alone/papers").glob("paper-*")
    assert alone.read_bytes() == papers(exam)[2].read_bytes()


def test_a_file_holds_nothing_of_other_students_and_only_quizgens_own_fonts(exam):
    assert not re.search("Quill|Zhang", text_of(papers(exam)[2]))
    with pikepdf.open(papers(exam)[2]) as pdf:
        assert pdf.check_pdf_syntax() == []
        objects = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary | pikepdf.Stream)]
        assert sum(each.get("/Subtype") == "/Image" for each in objects) == 1  # its own QR code
        fonts = [str(each.BaseFont) for each in objects if "/BaseFont" in each]
        assert fonts and all(re.search("Quizgen-Serif|Source-Sans-Pro", name) for name in fonts)


def elements(node):
    yield node
    for child in node.K:
        if not isinstance(child, int):
            yield from elements(child)


def test_all_content_is_tagged_once_with_tables_headings_and_alt_text(exam):
    with pikepdf.open(papers(exam)[1]) as pdf:
        tree = list(elements(pdf.Root.StructTreeRoot.K))
        owners = list(pdf.Root.StructTreeRoot.ParentTree.Nums)[1::2]
        for page, owner in zip(pdf.pages, owners, strict=True):
            marks = [operands[1].MCID for operands, _ in pikepdf.parse_content_stream(page, "BDC")]
            on_page = [each for each in tree[1:] if each.Pg.objgen == page.objgen]
            assert marks == sorted(mark for each in on_page for mark in each.K if isinstance(mark, int))
            assert marks and all(mark in list(owner[mark].K) for mark in marks)
        roles = [str(each.S) for each in tree]
        assert [roles.count(role) for role in ("/H1", "/H2", "/H3")] == [1, 1, 4]
        assert [bool(each.Alt) for each in tree if each.S == "/Figure"] == [True, True]
        points = next(each for each in tree[roles.index("/H3") :] if each.S == "/Table")
        table = exam.quiz.papers[1].items[0].variant.question.body[1].blocks[0]
        assert [[str(cell.S) for cell in row.K] for row in points.K] == [["/TH"] * 3] + [["/TD"] * 3] * len(table.rows)
    assert " ".join(cell.strip("$") for row in table.rows for cell in row) in page_texts(papers(exam)[1])[1]


@pytest.mark.parametrize("logo", ["logo.png", "logo.svg"])
def test_every_version_has_the_logo(logo):
    picture = BytesIO()
    Image.linear_gradient("L").save(picture, "png")
    Path(logo).write_bytes(picture.getvalue() if logo.endswith("png") else GRADIENT.encode())
    Path("exam.toml").write_text(f'logo = "{logo}"\n[[section]]\nquestions = [{{topic = "cnn-size"}}]')
    made = quizgen.make(blueprint="exam.toml", versions=3, solutions=False)
    whole = print_sheet(paper_page(made.quiz, made.quiz.papers[0], PRINT)).content
    expected, *heads = (pictures(each, 72)[0].crop((200, 110, 400, 170)) for each in (whole, *papers(made)))
    assert expected.getextrema()[0] < 100 and [difference(head, expected) < 10 for head in heads] == [True] * 3


def test_lines_to_write_on_and_a_long_formula_sheet_run_on_to_the_next_page():
    essay = {"written": "Discuss:" + "\n- this" * 25, "answer": "At length.", "lines": 25}
    made = quizgen.make(
        blueprint=blueprint(essay, {"topic": "all", "n": 40}, formula_sheet=True), versions=2, seed=3, solutions=False
    )
    first, second = papers(made)
    assert places(first, "Answer") == places(second, "Answer") and not any("room" in each for each in made.notices)
    pages = page_texts(first)
    assert "Discuss: " in pages[1] and "mark" not in pages[2] and "Formula" not in pages[-1]
    names = {name for slot in made.quiz.slots for name in slot.formulas if "$" not in name}
    assert names and all(name in " ".join(pages[-3:]) for name in names)


def test_a_question_that_is_taller_than_a_page_loses_nothing_and_is_reported():
    long = {"written": "\n".join(f"- Point {number}." for number in range(80)), "answer": "Yes."}
    made = quizgen.make(blueprint=blueprint(long, {"topic": "cnn-size"}), versions=2, solutions=False)
    assert [re.findall(r"Point (\d+)", text_of(path)) for path in papers(made)] == [list(map(str, range(80)))] * 2
    assert any(made.quiz.papers[0].code in notice for notice in made.notices)
    assert file_named(made, "outline").exists()
