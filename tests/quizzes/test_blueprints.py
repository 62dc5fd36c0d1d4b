from pathlib import Path

import pytest
from PIL import Image

import quizgen
from tests.pdfs import file_named, page_texts

SECTION = '[[section]]\nquestions = [{ topic = "cnn-size" }, ENTRY]\n'


def make(text, **options):
    Path("course").mkdir(exist_ok=True)
    Path("course/exam.toml").write_text(text, encoding="utf-8")
    return quizgen.make(blueprint="course/exam.toml", **{"formats": ()} | options)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (
            '{ topic = "cnn-size", point = 2 }',
            "'section #1 questions #2 point' is not a known key. Did you mean 'points'",
        ),
        ('{ topic = "cnn-size", marks = 4 }', r"marks' is not a known key. Did you mean 'points'\?$"),
        ('{ topic = "cnn-size", shuffle = true }', "shuffle' is not a known key. The known ones there are: topic,"),
        ('{ topic = "cnn-sise" }', r"Section 1, entry 2 \(cnn-sise\).*Did you mean 'cnn-size'"),
        ('{ topic = "cnn-size", n = 0 }', "questions #2 n' is 0"),
        ('{ topic = "cnn-size", difficulty = "tough" }', "'easy', 'medium' or 'hard'"),
        ("{ points = 2 }", "questions #2.*Give it a 'topic' or a 'template'"),
        ('{ written = "Why?" }', "needs an 'answer'"),
        ('{ template = "cnn-size/layer", given = { input = 3, kernel = 5 } }', "entry 2.*padded input has only 3"),
        ('{ topic = "cnn-size" ', "not valid TOML.*line 2"),
    ],
)
def test_an_error_names_the_entry_and_the_fix(entry, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        make(SECTION.replace("ENTRY", entry))


def test_the_starter_makes_an_exam():
    made = quizgen.make(blueprint=quizgen.new("midterm.toml").path, formats="html")
    assert made.quiz.papers[0].points == 27


def test_a_blueprint_sets_the_whole_form_and_finds_its_files_beside_itself():
    quizgen.new("my-course/epochs", templates="course/own")
    Image.new("RGB", (3000, 1000), "navy").save("course/logo.jpg")
    made = make(
        '\ufefftitle = "Examen"\ncourse = "Vision"\ndate = 2027-03-12\nduration = "1 h"\nlogo = "logo.jpg"\n'
        'templates = "own"\npaper = "Letter"\ncalculator = false\nformula_sheet = true\ninstructions = "Use **ink**."\n'
        '[words]\nname = "Nom"\nof = "sur"\nformulas = "Formulaire"\n'
        '[[section]]\ntitle = "Tailles"\nquestions = [{ template = "cnn-size/layer" }, { template = "my-course/epochs" },'
        '{ written = "Pourquoi ?", answer = "Parce que.", points = 1.5 }]',
        formats="pdf",
    )
    cover, questions, formulas = page_texts(file_named(made, "paper"))
    for text in ("Examen", "Vision", "2027-03-12", "1 h", "Nom", "Use ink.", "not allowed", "Page 1 sur 3", "Total"):
        assert text in cover
    assert "Tailles" in questions and "Pourquoi ?" in questions and "Parce que" not in questions
    assert "Formulaire" in formulas and "Output size" in formulas
    assert b"/Image" in file_named(made, "paper").read_bytes() and len(made.quiz.form.logo) < 20_000


def test_a_blueprint_that_is_not_a_file_cannot_name_one():
    with pytest.raises(quizgen.QuizgenError, match="name files"):
        quizgen.make(blueprint={"templates": ".", "section": [{"questions": [{"topic": "cnn-size"}]}]})
