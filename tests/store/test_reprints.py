"""A reprint of any paper is the file that was first printed."""

from pathlib import Path

import quizgen
from quizgen import Student
from tests.pdfs import file_named


def printed(made):
    """Each single paper's and key's file, by name."""
    return {path.name: path.read_bytes() for path in made.files if path.name.startswith(("paper-", "key-"))}


def test_every_paper_reprints_as_it_first_printed_through_additions_and_redraws():
    questions = [{"template": id} for id in ("cnn-size/layer", "knn/classify", "cnn-size/network")]
    blueprint = {"cover": False, "formula_sheet": True, "section": [{"questions": questions}]}
    made = quizgen.make(blueprint=blueprint, versions=2, seed=1, out="first")
    first = printed(made)
    first |= printed(quizgen.redraw(made.code, 1, template="bayes/naive", out="second"))
    first |= printed(quizgen.add(made.code, versions=1, out="late"))
    current = printed(quizgen.redraw(made.code, 1, template="pooling/purpose", out="third"))
    assert printed(quizgen.export_quiz(made.code, out="whole")) == current
    first |= current
    again = {}
    for code in {Path(name).stem[-9:] for name in first if "-002-" not in name}:
        again |= printed(quizgen.export_quiz(code, out="again"))
    assert len(again) == 10 and [name for name in again if again[name] != first.get(name)] == []


def test_a_paper_that_was_made_alone_reprints_the_same_once_others_have_joined_it():
    made = quizgen.make("cnn-size", n=6, seed=1, out="first")
    paper = file_named(made, "paper")
    quizgen.add(made.code, roster=[Student("Ada")], formats=())
    for code in (made.code, made.quiz.papers[0].code):
        assert file_named(quizgen.export_quiz(code, out=code), paper.name).read_bytes() == paper.read_bytes()


def test_a_replaced_paper_keeps_the_slots_that_it_had():
    made = quizgen.make("cnn-size", n=3, versions=2, formats=())
    states = [made.quiz] + [
        quizgen.redraw(made.code, number, template=template, formats=()).quiz
        for number, template in ((2, "knn/classify"), (1, "bayes/naive"), (2, "cnn-params/macs"))
    ]
    assert [quizgen.load(each.papers[1].code).slots for each in states] == [each.slots for each in states]


def test_one_papers_export_holds_no_other_papers_key():
    own, other = quizgen.make("cnn-size", n=1, versions=2, formats=()).quiz.papers
    keys = file_named(quizgen.export_quiz(own.code, ["pdf", "json"]), "quiz.json").read_text()
    assert own.code in keys and other.code not in keys
