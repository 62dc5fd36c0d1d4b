"""The sample blueprint with the class lists that LMSs export."""

import pytest
import zxingcpp

import quizgen
from tests.pdfs import page_texts, pictures

IDS = ["00417", "00982", "01033", "01200", "01201", "01377"]


@pytest.mark.parametrize("roster", ["brightspace.csv", "moodle.csv", "blackboard.xls", "canvas.csv"])
def test_each_roster_gives_six_named_papers_of_60_marks(shared, roster):
    samples = shared / "samples"
    quiz = quizgen.make(blueprint=samples / "midterm.toml", roster=samples / f"roster-{roster}", formats=()).quiz
    assert [(paper.student.id, len(paper.items), paper.points) for paper in quiz.papers] == [(id, 20, 60) for id in IDS]


def test_the_papers_are_equally_long_and_their_qr_codes_decode(shared):
    samples = shared / "samples"
    made = quizgen.make(blueprint=samples / "midterm.toml", roster=samples / "roster-canvas.csv", seed=1)
    files = sorted(made.folder.glob("papers/paper-*"))
    assert len({len(page_texts(path)) for path in files}) == 1
    for paper, path in zip(made.quiz.papers, files, strict=True):
        corners = [page.crop((page.width - 300, 0, page.width, 200)) for page in pictures(path, dpi=150)]
        assert {found.text for corner in corners for found in zxingcpp.read_barcodes(corner)} == {paper.code}
