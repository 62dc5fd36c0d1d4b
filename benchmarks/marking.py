"""Marking a simulated class. A third of the answers are wrong, so follow-through poses many questions again."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

import quizgen
from benchmarks.measuring import Bench, Measured, Row
from quizgen.questions.posed import Part, key_text, wrong_answers
from quizgen.quizzes.quiz import Quiz

QUESTIONS = 20
WRONG = 1 / 3


def typed(part: Part, chance: random.Random) -> str:
    if part.kind == "written":
        return "0 pts"
    wrong = [text for text, _ in wrong_answers(part)] or ["-"]
    return chance.choice(wrong) if chance.random() < WRONG else key_text(part)


def write_responses(quiz: Quiz, path: Path) -> None:
    chance = random.Random(quiz.seed)
    rows = [
        {"paper": paper.code}
        | {
            label: typed(part, chance)
            for number, item in enumerate(paper.items, 1)
            for label, part, _ in item.labelled(number)
        }
        for paper in quiz.papers
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(label for row in rows for label in row)))
        writer.writeheader()
        writer.writerows(rows)


def unmarked(papers: int) -> str:
    quiz = quizgen.make("all", n=QUESTIONS, sample_roster=papers, formats=()).quiz
    write_responses(quiz, Path("responses.csv"))
    return quiz.code


def rows(bench: Bench) -> Iterator[Row]:
    def marked(papers: int) -> Measured:
        return bench.quizgen("mark", unmarked(papers), "responses.csv", "--json")

    usual = bench.median(marked, 300)
    yield Row("Mark 300 papers of 20 questions", "command", usual, "target 2 s")
    yield Row("The same", "Python", bench.call(quizgen.mark, code := unmarked(300), "responses.csv"))
    for job in (
        ["responses", code, "--out=blank.xlsx"],
        ["correct", code, "3", "--void"],
        ["gradebook", code],
        ["report", code],
    ):
        yield Row(f"`{job[0]}`, 300 papers", "command", bench.quizgen(*job))
    quizgen.mark(small := unmarked(30), "responses.csv")
    yield Row("`feedback`, 30 papers", "command", bench.quizgen("feedback", small))
    large = marked(3_000)
    yield Row("Mark 3,000 papers", "command", large, f"{large.seconds / usual.seconds:.1f}× the 300; target 11×")
