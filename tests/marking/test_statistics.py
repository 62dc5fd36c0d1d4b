"""A simulated class with planted faults, against NumPy and SciPy."""

import numpy as np
import pytest
from scipy import stats

from quizgen.jobs.correcting import correct
from quizgen.jobs.results import report, statistics
from quizgen.marking.inference import two_sided_p
from tests.pdfs import text_of

BOXES = [{"template": "course/box", "points": 4, "n": 12}]
STUDENTS = 160


def simulate(course, *, faults):
    """Question 1's key is not what able students answer, question 2 rewards the weak, and version 3 is harder.

    Returns the quiz, each student's points by question, their versions, and where they doubled the side.
    """
    quiz, chance = course.make(versions=4, questions=BOXES), np.random.default_rng(5)
    versions = np.arange(STUDENTS) % 4
    ability = chance.normal(0.7, 1.2, STUDENTS) - 1.5 * faults * (versions == 2)
    skill = ability[:, None] * np.array([1, -1 if faults else 1, *[1] * 10]) + np.linspace(1, -1, 12)
    right = chance.random((STUDENTS, 12, 2)) < stats.logistic.cdf(skill)[:, :, None]
    doubled = ~right[:, :, 0] & (chance.random((STUDENTS, 12)) < 0.5)
    if faults:
        doubled[:, 0], right[:, 0, 0] = right[:, 0, 0], False
    rows = []
    for student in range(STUDENTS):
        paper = quiz.papers[versions[student]]
        row = course.row(paper) | {"id": f"{student:03}"}
        for question, part in zip(*np.nonzero(~right[student])):
            named = part == 0 and doubled[student, question]
            row[f"{question + 1}{'ab'[part]}"] = (
                2 * paper.items[question].variant.givens["side"] if named else -1 - student
            )
        rows.append(row)
    course.mark(quiz, *rows)
    return quiz, 2.0 * right.sum(axis=2), versions, doubled


def test_the_figures_agree_and_the_report_finds_the_faults(course):
    quiz, points, versions, doubled = simulate(course, faults=True)
    made = report(quiz.code, out="out")
    figures, totals = made.statistics, points.sum(axis=1)
    assert sorted(figures.scores) == sorted(totals)
    assert [figures.mean, figures.median, figures.deviation] == pytest.approx(
        [totals.mean(), np.median(totals), totals.std(ddof=1)]
    )
    covariance = np.cov(points.T)
    assert figures.reliability == pytest.approx(12 / 11 * (1 - np.trace(covariance) / covariance.sum()))
    assert [each.facility for each in figures.questions] == pytest.approx(points.mean(axis=0) / 4)
    expected = [stats.pearsonr(column, totals - column).statistic for column in points.T]
    assert [each.discrimination for each in figures.questions] == pytest.approx(expected)
    expected = [min(1, 4 * stats.ttest_ind(totals[versions == v], totals[versions != v]).pvalue) for v in range(4)]
    assert [each.p for each in figures.versions] == pytest.approx(expected, abs=1e-9)
    assert {each.question: each.students for each in figures.mistakes} == dict(enumerate(doubled.sum(axis=0), 1))

    assert [each.number for each in figures.questions if each.flags] == [1, 2]
    assert [each.version for each in figures.versions if each.harder] == [3]
    html, pdf = made.files
    for text in (html.read_text(), text_of(pdf)):
        assert "same other answer (Doubled the side)" in text and "did worse on it" in text and "Version 3" in text
        assert f"{doubled[:, 0].mean():.0%}" in text
    assert html.read_text().count("<img") == 2

    correct(quiz.code, "1a", accept_mistake="Doubled", reason="The wording", apply=True)
    correct(quiz.code, 2, void=True, reason="A trick question", apply=True)
    after = statistics(quiz.code)
    assert (
        not any(each.flags for each in after.questions) and after.questions[1].left_out == "void" and after.out_of == 44
    )


def test_a_sound_exam_raises_no_flag(course):
    figures = statistics(simulate(course, faults=False)[0].code)
    assert not any(each.flags for each in figures.questions) and figures.cautions == []
    assert figures.versions_verdict.startswith("No version was harder")


def test_a_key_that_is_wrong_on_one_version_is_found(course):
    quiz = course.make(versions=4)
    rows = [
        course.row(paper) | {"id": f"{paper.code}{n}", "3": "ABCD"[n % 4]} for paper in quiz.papers for n in range(8)
    ]
    course.mark(quiz, *(row | {"2": "1 2; 3 4"} if row["paper"] == quiz.papers[1].code else row for row in rows))
    (flag,) = statistics(quiz.code).questions[1].flags
    assert quiz.papers[1].code in flag and "earned 0%" in flag


def test_few_papers_and_waiting_answers_are_said_and_never_counted_as_zero(course):
    quiz = course.make(written=True)
    course.mark(
        quiz, course.row(quiz.papers[0]), course.row(quiz.papers[1], q3="-"), course.row(quiz.papers[2], q2="?")
    )
    figures = report(quiz.code, "html").statistics
    assert (figures.scores, figures.out_of, figures.reliability) == ([9, 8], 9, None)
    assert figures.questions[3].left_out == "not marked yet" and "Too few papers (2)" in figures.cautions[-1]


def test_a_report_can_be_made_while_every_answer_still_waits(course):
    quiz = course.make(written=True, questions=[])
    course.mark(quiz, course.row(quiz.papers[0], q1="It stacks."))
    assert report(quiz.code, "html").statistics.questions[0].facility is None


@pytest.mark.parametrize("freedom", [1, 2, 3, 8, 57, 2998])
def test_the_p_of_students_t_is_scipys(freedom):
    ts = [0, 0.4, -2.1, 6]
    assert [two_sided_p(t, freedom) for t in ts] == pytest.approx(2 * stats.t.sf(np.abs(ts), freedom), abs=1e-10)
