from pathlib import Path

import pytest

import quizgen


def make(**options):
    return quizgen.make("cnn-size", **{"n": 2, "formats": "json", "out": "out"} | options)


def test_without_a_folder_each_quiz_gets_a_new_one_named_after_it():
    made = make(out=None, title="Week 3: ../Sizes")
    assert made.files == [Path(f"week-3-sizes-{made.code}/keys/quiz.json")]


def test_a_file_that_quizgen_did_not_write_or_that_was_edited_is_kept():
    (path,) = make().files
    assert make().files == [path]
    path.write_text("my notes")
    made = make()
    assert path.read_text() == "my notes"
    assert made.files == [path.with_name("quiz-2.json")] and "left alone" in made.notices[0]


def test_redraw_takes_away_the_replaced_papers_but_not_an_edited_one():
    made = make(formats="html", versions=2)
    first, second = (path for path in made.files if path.parent.name == "papers")
    second.write_text("annotated")
    quizgen.redraw(made.code, 1, formats="html", out="out")
    assert not first.exists() and second.exists() and len(list(Path("out/papers").iterdir())) == 3


def test_an_unwritable_folder_is_refused_before_anything_is_stored():
    Path("file").touch()
    with pytest.raises(quizgen.QuizgenError, match="Cannot write to the folder file/out"):
        make(out="file/out")
    assert quizgen.list_quizzes() == []
