"""Marking a simulated class on the drawn exam, and all that follows from the marks."""

from pathlib import Path

import quizgen
from benchmarks import classes
from benchmarks.features import Feature, Job, tenfold
from benchmarks.outputs import names_every_paper, pdfs, text


def responses(students: int) -> Job:
    quiz = classes.stored(students)
    return Job(
        command=f"quizgen responses {quiz.code} --out out/sheet.xlsx",
        python=f"quizgen.responses({quiz.code!r}, 'out/sheet.xlsx')",
        http=lambda web: web.download(f"/quizzes/{quiz.code}/sheet", "sheet.xlsx"),
        done=lambda _: names_every_paper(quiz, text("sheet.xlsx")),
    )


def mark(students: int) -> Job:
    code, sheet = classes.answered(students).code, Path("responses.csv").read_bytes()
    return Job(
        command=f"quizgen mark {code} responses.csv",
        python=f"quizgen.mark({code!r}, 'responses.csv', printer=printer)",
        http=lambda web: web.api("POST", f"/quizzes/{code}/sheets", content=sheet),
        done=lambda _: sum(paper.score > 0 for paper in quizgen.marks(code).papers) == students,
    )


def record(students: int) -> Job:
    quiz = classes.stored(students)
    paper = quiz.papers[-1].code
    answers = classes.answers(quiz.papers[-1])
    return Job(
        python=f"quizgen.record_responses({paper!r}, {answers}, source='a script')",
        http=lambda web: web.api("POST", f"/quizzes/{quiz.code}/responses", json={"paper": paper, "answers": answers}),
        done=lambda _: any(each.score > 0 for each in quizgen.marks(paper).papers),
    )


def marks(students: int) -> Job:
    quiz = classes.marked(students)
    return Job(
        command=f"quizgen mark {quiz.code} --json",
        python=f"[(paper.code, paper.score) for paper in quizgen.marks({quiz.code!r}).papers]",
        http=lambda web: web.api("GET", f"/quizzes/{quiz.code}/marks"),
        done=lambda said: names_every_paper(quiz, said),
    )


def correct(students: int) -> Job:
    code = classes.marked(students).code
    logged = len(quizgen.corrections(code))
    points = 50 + logged  # each run must change something
    return Job(
        command=f"quizgen correct {code} 3 --points {points} --reason Harder --apply",
        python=f"quizgen.correct({code!r}, 3, points={points}, reason='Harder', apply=True)",
        http=lambda web: web.submit(
            f"/quizzes/{code}/corrections", action="points", question=3, value=points, reason="Harder"
        ),
        done=lambda _: len(quizgen.corrections(code)) == logged + 1,
    )


def statistics(students: int) -> Job:
    code = classes.marked(students).code
    return Job(
        python=f"round(quizgen.statistics({code!r}).mean, 1)",
        http=lambda web: web.get(f"/quizzes/{code}/results"),
        done=lambda said: f"{quizgen.statistics(code).mean:.1f}" in said,
    )


def report(students: int) -> Job:
    code = classes.marked(students).code
    return Job(
        command=f"quizgen report {code} --format pdf --out out",
        python=f"quizgen.report({code!r}, 'pdf', out='out', printer=printer)",
        http=lambda web: web.collect(f"/quizzes/{code}/results", file="report"),
        done=lambda _: pdfs("report-*") == 1,
    )


def feedback(students: int) -> Job:
    code = classes.marked(students).code
    return Job(
        command=f"quizgen feedback {code} --out out",
        python=f"quizgen.feedback({code!r}, out='out', printer=printer)",
        http=lambda web: web.collect(f"/quizzes/{code}/results", file="feedback"),
        done=lambda _: pdfs("feedback-*") == students,
    )


def gradebook(students: int) -> Job:
    code = classes.marked(students).code
    return Job(
        command=f"quizgen gradebook {code} --out out",
        python=f"quizgen.gradebook({code!r}, out='out')",
        http=lambda web: web.collect(f"/quizzes/{code}/results", file="gradebook"),
        done=lambda _: text("*.xlsx").count(">Student ") >= students,
    )


FEATURES = [
    Feature("`responses` for {} papers", responses, tenfold(30)),
    Feature("`mark` {} papers", mark, tenfold(30), targets={300: "2 s", 3_000: "11× the time for 300"}, long=3_000),
    Feature("Record one paper among {}", record, tenfold(30)),
    Feature("The marks of {} papers", marks, tenfold(30)),
    Feature("`correct` a question on {} papers", correct, tenfold(30)),
    Feature("Statistics of {} papers", statistics, tenfold(30)),
    Feature("`report` on {} papers", report, tenfold(30)),
    Feature("`feedback` for {} students", feedback, tenfold(2)),
    Feature("`gradebook` of {} students", gradebook, tenfold(30)),
]
