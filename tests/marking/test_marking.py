"""From a sheet of responses to stored marks."""

import csv
import datetime
import io
from pathlib import Path

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

import quizgen
from quizgen import QuizgenError
from quizgen.jobs.marking import mark, marks, record_responses
from quizgen.jobs.results import responses, responses_file
from tests.marking.conftest import side
from tests.stores import sql


def stored():
    return sorted(sql("SELECT * FROM scripts"))


def statuses(paper_marks):
    return [part.status for part in paper_marks.parts]


def test_the_sheet_has_a_row_per_paper_and_no_key(course):
    quiz = course.make()
    rows = list(csv.reader(responses(quiz.code, "r.csv").read_text("utf-8-sig").splitlines()))
    assert rows[0] == ["paper", "name", "id", "1a", "1b", "2", "3"]
    assert rows[2] == [quiz.papers[1].code, "'=Quillon <b>Varga</b>", "0107", "", "", "", ""]
    Path("r.csv").write_text("typed")
    with pytest.raises(QuizgenError, match="left alone"):
        responses(quiz.code, "r.csv")


def test_a_sheet_gives_marks_and_diagnoses_and_an_empty_row_is_an_absence(course):
    quiz = course.make()
    first, second, third = quiz.papers
    n = side(second)
    slips = course.row(second, q1a=2 * n, q1b=6 * n, q2="1 2; 3 4", q3="-")
    result = course.mark(quiz, course.row(first), slips, {"paper": third.code}).marks
    assert course.scores(result) == [9, 2] and [paper.code for paper in result.absent] == [third.code]
    assert statuses(result.papers[1]) == ["wrong", "followed", "wrong", "blank"]
    assert [part.diagnoses for part in result.papers[1].parts][:2] == [("Doubled the side.",), ()]
    assert marks(quiz.code).papers == result.papers


def test_follow_through_needs_the_students_own_answer_and_some_work(course):
    quiz = course.make()
    rows = [course.row(paper, q1a=a, q1b=b) for paper, (a, b) in zip(quiz.papers, [(7, 22), ("-", 21), (0, 0)])]
    assert [statuses(each)[1] for each in course.mark(quiz, *rows).marks.papers] == ["wrong", "wrong", "referred"]


@pytest.mark.parametrize("now", [{"revision": 2}, {"slip": 1}, None])
def test_follow_through_is_referred_when_the_template_changed_or_is_gone(course, now):
    quiz = course.make()
    row = course.row(quiz.papers[0], q1a=7, q1b=21)
    later = course.templates(**now) if now else ()
    (problem,) = course.mark(quiz, row, templates=later).marks.problems
    assert (problem.kind, problem.where) == ("referred", "r.csv, row 2, column 1b")
    assert statuses(course.mark(quiz, row).marks.papers[0])[1] == "followed"
    assert statuses(course.mark(quiz, row, templates=later).marks.papers[0])[1] == "followed"


def test_a_date_in_a_workbook_waits_until_it_is_typed_again(course):
    quiz = course.make()
    row = course.row(quiz.papers[0], q1b=21)
    with xlsxwriter.Workbook("r.xlsx", {"default_date_format": "d-mmm"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 0, [int(key) if key.isdigit() else key for key in row])
        sheet.write_row(3, 0, (row | {"1a": datetime.date(2026, 1, 2)}).values())
    unread, dependent = mark(quiz.code, "r.xlsx").marks.problems
    assert unread.where == "r.xlsx, row 4, column 1a" and "date" in unread.message and dependent.kind == "referred"
    result = course.mark(quiz, row | {"1a": 7}).marks
    assert result.problems == [] and course.scores(result) == [7]


def test_a_written_answer_waits_for_its_points(course):
    quiz = course.make(written=True)
    rows = [course.row(paper, q4=text) for paper, text in zip(quiz.papers, ["", "They stack.", "-"])]
    assert [each.answer for each in course.mark(quiz, *rows).marks.pending] == ["", "They stack."]
    awards = [{"paper": paper.code, "4": text} for paper, text in zip(quiz.papers, ["4 pts", "2,5 pts"])]
    result = course.mark(quiz, *awards, name="b.csv").marks
    assert course.scores(result) == [9, 11.5, 9] and [each.waiting for each in result.papers] == [1, 0, 0]
    assert "0 to 3 pts" in result.problems[0].message


def test_a_bare_number_for_a_written_answer_is_its_points(course):
    typed = {"2": 2, "0": 0, "2,5": 2.5, "2/3": 2, "1.5 / 3": 1.5, "½": 0.5, "1/2 pts": 0.5}
    unclear = ["4", "-1", "1/2", "2/3 pts"]
    quiz = course.make(written=True, versions=len(typed) + len(unclear))
    rows = [{"paper": paper.code, "4": text} for paper, text in zip(quiz.papers, [*typed, *unclear])]
    result = course.mark(quiz, *rows).marks
    assert [each.score for each in result.papers if not each.waiting] == list(typed.values())
    assert [(each.kind, each.answer) for each in result.problems] == [("unreadable", text) for text in unclear]
    again = course.mark(quiz, rows[0] | {"4": "2 pts"}, rows[-1] | {"4": "2"}).marks
    assert len(again.problems) == 3 and not any(part.answer for each in again.papers for part in each.parts)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_number_that_a_student_wrote_online_never_becomes_points(course, kind):
    quiz = course.make(written=True)
    for paper, typed in zip(quiz.papers, ["3", "3/3", "+3"]):
        record_responses(paper.code, {"4": typed}, source="online")
    again = mark(quiz.code, responses_file(quiz.code, kind).content, replace=True).marks
    assert course.scores(again) == [0, 0, 0] and [each.answer for each in again.pending] == ["3", "3/3", "+3"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda quiz: {"paper": quiz.papers[0].code}, "row 3: paper .* is also in row 2"),
        (lambda quiz: {"paper": quiz.code}, "row 3: this quiz has no paper"),
        (lambda quiz: {"paper": "AAAA-AAAC"}, "row 3: .* not a valid code"),
        (lambda quiz: {"paper": ""}, "row 3: it has answers and no paper code"),
        (lambda quiz: {"1": "5"}, "row 3: .* no part '1'. It has 1a, 1b"),
        (lambda quiz: {"3": "absent"}, "row 3: it says 'absent'"),
        (lambda quiz: {"3": "a" * 4001}, "row 3: .* 4,000 characters"),
        (lambda quiz: {"Q3": "a"}, "both '3'"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(course, change, message):
    quiz = course.make()
    with pytest.raises(QuizgenError, match=message):
        course.mark(quiz, course.row(quiz.papers[0]), course.row(quiz.papers[1]) | change(quiz))
    assert stored() == []


def test_a_sheet_of_another_quiz_is_refused_with_that_quizs_code(course):
    quiz, other, elsewhere = course.make(), course.make(), course.make(db="elsewhere.db")
    theirs = list(map(course.row, other.papers))
    for rows, message in [
        (theirs, rf"^r.csv belongs to another quiz, Boxes .*quizgen mark {other.code} r.csv\nNothing was stored.$"),
        ([course.row(quiz.papers[0]), *theirs[1:]], f"^r.csv, rows 3, 4: .* another quiz, Boxes .{other.code}"),
        (map(course.row, elsewhere.papers), "^No paper in r.csv is in this store.*--db"),
    ]:
        with pytest.raises(QuizgenError, match=message):
            course.mark(quiz, *rows)
    assert stored() == []


def test_marking_again_changes_nothing_whatever_the_spelling(course):
    quiz = course.make(written=True)
    rows = [course.row(quiz.papers[0], q1a="-3", q4="1 pt"), course.row(quiz.papers[1], q1b="=?")]
    first, before = course.mark(quiz, *rows), stored()
    assert first.changed == 9 and course.mark(quiz, *rows).changed == 0 and stored() == before
    shouted = [{f"Q{key}" if key != "paper" else "Paper Code": text for key, text in row.items()} for row in rows]
    shouted[0]["Paper Code"] = quiz.papers[0].code.lower().replace("-", "")
    text = "Midterm;2026\n\n" + Path(course.sheet(*shouted, separator=";")).read_text() + "\nTyped on Monday\n"
    for content in (text.encode("utf-16"), *(responses_file(quiz.code, kind).content for kind in ("csv", "xlsx"))):
        again = mark(quiz.code, content)
        assert again.changed == 0 and course.scores(again.marks) == course.scores(first.marks)
        assert [each.kind for each in again.marks.problems] == ["unreadable", "written"]


def test_partial_files_merge_and_a_conflict_is_shown(course):
    quiz = course.make()
    row, code = course.row(quiz.papers[0]), quiz.papers[0].code
    (caution,) = course.mark(quiz, row | {"1b": "", "2": "", "3": ""}, name="a.csv").marks.cautions()
    assert caution.startswith("Nothing is entered for question 1b, 2, 3,")
    course.mark(quiz, row | {"2": "", "3": ""}, name="a.csv")
    second = row | {"1a": f"{row['1a']}.0", "1b": "5", "3": row["3"].lower()}
    result = course.mark(quiz, second, name="b.csv").marks
    (conflict,) = marks(quiz.code).problems
    assert (
        course.scores(result) == [9]
        and conflict.where == "b.csv, row 2, column 1b"
        and "a.csv, row 2" in conflict.message
    )
    assert course.mark(quiz, second | {"1b": ""}, name="b.csv").marks.problems == []
    assert course.scores(course.mark(quiz, {"paper": code, "1b": "5"}, name="a.csv").marks) == [9]
    settled = course.mark(quiz, second, name="b.csv", replace=True).marks
    assert course.scores(settled) == [7] and settled.problems == []


def test_points_by_hand_and_a_readable_answer_conflict(course):
    quiz = course.make()
    row = course.row(quiz.papers[0])
    course.mark(quiz, row)
    assert course.mark(quiz, row | {"2": "1 pts"}).marks.problems[0].kind == "conflict"
    assert course.scores(course.mark(quiz, row | {"2": "1 pts"}, replace=True).marks) == [6]
    assert course.scores(course.mark(quiz, row, replace=True).marks) == [9]


def test_absent_drops_stored_answers_only_when_asked(course):
    quiz = course.make()
    course.mark(quiz, course.row(quiz.papers[0]))
    absent = {"paper": quiz.papers[0].code, "1a": "Absent"}
    assert "were kept" in course.mark(quiz, absent).notices[0]
    assert len(course.mark(quiz, absent, replace=True).marks.absent) == 3 and stored() == []


def test_shuffled_papers_go_by_their_own_labels(course):
    quiz = course.make(shuffle=True, sample_roster=8, roster=None)
    assert len({paper.items[0].slot for paper in quiz.papers}) > 1
    header = CalamineWorkbook.from_filelike(io.BytesIO(responses_file(quiz.code).content))
    header = header.get_sheet_by_index(0, load_merged_cells=False).to_python()[0]
    rows = list(map(course.row, quiz.papers))
    assert set(header) - {"name", "id"} == {key for row in rows for key in row}
    assert course.scores(course.mark(quiz, *rows).marks) == [9] * 8


def test_students_who_share_a_version_are_told_apart_by_name_or_id(course):
    quiz = course.make(versions=2)
    one, other = map(course.row, quiz.papers)
    result = course.mark(quiz, one | {"id": "1"}, one | {"id": "2", "3": "-"}, other | {"name": "Al"}).marks
    assert course.scores(result) == [9, 8, 9]
    with pytest.raises(QuizgenError, match=r"row 2: .* with and without a name"):
        course.mark(quiz, one)
    with pytest.raises(QuizgenError, match="row 2: one student would have answers on both"):
        course.mark(quiz, other | {"id": "1"})


def test_a_replaced_paper_is_marked_as_printed_but_not_as_well_as_its_successor(course):
    quiz = course.make()
    new = quizgen.redraw(quiz.code, 1, formats=(), templates=course.templates()).quiz
    marked = course.mark(quiz, course.row(quiz.papers[0]))
    assert course.scores(marks(quiz.code)) == [9] and len(marked.marks.absent) == 2 and "replaced" in marked.notices[0]
    with pytest.raises(QuizgenError, match="on both"):
        course.mark(quiz, course.row(new.papers[0]))
    with pytest.raises(QuizgenError, match="on both"):
        record_responses(new.papers[0].code, {"3": "A"}, source="web")


def test_a_source_of_values_replaces_its_own_and_no_other(course):
    paper = course.make(written=True).papers[0]
    area = side(paper) ** 2

    def save(answers=None, source="online", **options):
        return record_responses(paper.code, answers, source=source, templates=course.templates(), **options).marks

    assert course.scores(save({"1a": 1})) == [0] and course.scores(save({"1a": area})) == [2]
    assert save({"1a": 5}, "typed").problems[0].kind == "conflict"
    assert course.scores(save({"4": "3 pts", "1b": "2 pts"})) == [2]
    assert course.scores(save(points={"4": 2.5, "1b": 1}, source="marker")) == [5.5]
    assert course.scores(save({"1a": ""})) == [3.5]
    with pytest.raises(QuizgenError, match="0 to 3 pts"):
        save(points={"4": -1})


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("typed", ["2 pts", "'2 pts", '="2 pts"', "2 p\u00adts", "Absent"])
def test_what_a_student_typed_is_not_taken_for_a_markers_word_when_the_sheet_comes_back(course, kind, typed):
    quiz = course.make(written=True)
    record_responses(quiz.papers[0].code, {"1a": typed, "4": typed}, source="online")
    again = mark(quiz.code, responses_file(quiz.code, kind).content)
    (paper,) = again.marks.papers
    assert paper.score == 0 and statuses(paper) == ["unreadable", "blank", "blank", "blank", "written"]
    assert again.changed == 0 or not typed.isprintable()


def test_points_for_an_unreadable_answer_and_for_the_one_that_needs_it_come_in_one_file(course):
    quiz = course.make()
    row = course.row(quiz.papers[0], q1a="2-Jan", q1b=21)
    assert statuses(course.mark(quiz, row).marks.papers[0])[:2] == ["unreadable", "referred"]
    result = course.mark(quiz, row | {"1a": "0 pts", "1b": "2 pts"}).marks
    assert result.problems == [] and course.scores(result) == [7]


def test_values_cannot_give_a_student_a_second_script(course):
    one, other = course.make(versions=2).papers
    student = quizgen.Student("Al Lee", "7")
    record_responses(one.code, {"3": "A"}, source="web", student=student)
    with pytest.raises(QuizgenError, match="answers on both"):
        record_responses(other.code, {"3": "A"}, source="web", student=student)
    assert len(stored()) == 1


def test_a_name_in_a_sheet_loses_its_control_characters(course):
    quiz = course.make(versions=1)
    (paper,) = course.mark(quiz, course.row(quiz.papers[0]) | {"name": "Al\u202e\x1b Lee"}).marks.papers
    assert paper.student.name == "Al Lee"
