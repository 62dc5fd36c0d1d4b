"""Marking at the command line."""

import quizgen


def test_what_waits_is_listed_by_cause_and_says_what_came_from_an_earlier_file(course, cli):
    quiz = course.make(written=True, roster=[quizgen.Student(f"Student {number}") for number in range(8)])
    rows = [course.row(paper, q4="It stacks.") for paper in quiz.papers]
    course.mark(quiz, *rows, name="first.csv")
    listed = cli("mark", quiz.code, course.sheet(*rows, name="second.csv")).stdout
    assert listed.count("must mark it") == 1 and listed.count("It stacks.") == 5 and "and 3 more" in listed
    assert "Student 0: first.csv, row 2, column 4 (stored earlier): 'It stacks.'" in listed
    assert cli("mark", quiz.code, "--all").stdout.count("It stacks.") == 8


def test_the_commands_take_a_quiz_from_a_blank_sheet_to_a_corrected_report(course, cli):
    quiz = course.make()
    first, second, third = quiz.papers
    cli("responses", quiz.code, "--out", "blank.xlsx")
    sheet = course.sheet(course.row(first), course.row(second, q3="2-Jan"))
    assert "</b>: r.csv, row 3, column 3: '2-Jan'\n" in cli("mark", quiz.code, sheet, "--workers", 1).stdout
    marked = cli.json("mark", quiz.code, sheet)
    assert [(each["code"], each["score"], each["out_of"]) for each in marked["papers"]] == [
        (first.code, 9, 9),
        (second.code, 8, 9),
    ]
    assert marked["absent"] == [third.code] and marked["changed"] == 0
    assert "9 of 9  8 of 8" in cli("correct", quiz.code, 3, "--void", "--reason", "Smudged", "--apply").stdout
    assert cli.json("report", quiz.code, "--format", "html")["statistics"]["scores"] == [8, 8]
    assert "Nothing is deleted yet" in cli("delete", quiz.code).stdout
    assert "Smudged" in cli("correct", quiz.code).stdout
