"""A class's papers with their keys and lists: making, changing and reprinting them."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from shlex import quote

import quizgen
from benchmarks import classes, mixes
from benchmarks.features import Feature, Job, tenfold
from benchmarks.outputs import files, names_every_paper, pdfs, printed, text
from benchmarks.visitor import Visitor


def versions(count: int) -> Job:
    path = mixes.midterm()
    return Job(
        command=f"quizgen make --blueprint {quote(str(path))} --versions {count} --out out",
        python=f"quizgen.make(blueprint={str(path)!r}, versions={count}, out='out', printer=printer)",
        http=lambda web: web.make(blueprint=path.read_text(), versions=count),
        done=lambda _: printed(count),
    )


def named(blueprint: Callable[[], Path], students: int) -> Job:
    path, roster = blueprint(), classes.roster(students)
    classes.write_csv("class.csv", roster)
    return Job(
        command=f"quizgen make --blueprint {quote(str(path))} --roster class.csv --out out",
        python=f"quizgen.make(blueprint={str(path)!r}, roster='class.csv', out='out', printer=printer)",
        http=lambda web: web.make(blueprint=path.read_text(), roster=roster),
        done=lambda _: printed(students),
    )


def add(students: int) -> Job:
    code = classes.stored(students).code

    def add_and_download(web: Visitor) -> None:
        """The web app prints the one paper, and not the class's lists again."""
        page = web.submit(f"/quizzes/{code}/papers", name="Ada Okafor")
        web.export(re.findall(r'href="/papers/([\w-]+)"', page.text)[-1])

    return Job(
        command=f"quizgen add {code} --student 'Ada Okafor' --out out",
        python=f"quizgen.add({code!r}, roster=[quizgen.Student('Ada Okafor')], out='out', printer=printer)",
        http=add_and_download,
        done=lambda _: pdfs("paper-*ada-okafor*") == 1,
    )


def redraw(students: int) -> Job:
    quiz = classes.stored(students)
    code = quiz.code

    def questions() -> list[str]:
        return [item.variant.fingerprint for paper in quizgen.load(code).papers for item in paper.items]

    def redraw_and_download(web: Visitor) -> None:
        web.submit(f"/quizzes/{code}/redraw/3")
        web.export(code)

    before = questions()
    return Job(
        command=f"quizgen redraw {code} 3 --out out",
        python=f"quizgen.redraw({code!r}, 3, out='out', printer=printer)",
        http=redraw_and_download,
        done=lambda _: printed(students) and questions() != before,
    )


def export(format: str, students: int) -> Job:
    quiz = classes.stored(students)
    checks = {
        "pdf": lambda: printed(students),
        "html": lambda: len(files("paper-*.html")) == students,
        "json": lambda: names_every_paper(quiz, text("*.json")),
    }
    return Job(
        command=f"quizgen export {quiz.code} --format {format} --out out",
        python=f"quizgen.export_quiz({quiz.code!r}, {format!r}, out='out', printer=printer)",
        http=lambda web: web.export(quiz.code, format),
        done=lambda _: checks[format](),
    )


FEATURES = [
    Feature("{} versions of the midterm", versions, tenfold(2), targets={20: "5 s"}),
    Feature(
        "{} named papers of the midterm",
        partial(named, mixes.midterm),
        tenfold(30),
        targets={300: "45 s, 500 MB", 3_000: "11× the time for 300"},
        long=3_000,
    ),
    Feature("{} named papers of the drawn exam", partial(named, mixes.exam_blueprint), tenfold(3)),
    Feature("`add` a late student to {}", add, tenfold(30)),
    Feature("`redraw` a question on {} papers", redraw, tenfold(2)),
    Feature("`export` {} papers as PDF", partial(export, "pdf"), tenfold(2)),
    Feature("`export` {} papers as HTML", partial(export, "html"), tenfold(3)),
    Feature("`export` {} papers as JSON", partial(export, "json"), tenfold(30)),
]
