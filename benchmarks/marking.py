"""Time `quizgen mark`, from a cold start, on a simulated class: python benchmarks/marking.py [PAPERS ...]

The targets are 2 s for 300 papers of 20 questions, and at most 11 times that for 3,000.
Every run draws other questions. A third of the answers are wrong, so follow-through poses many of them again.
"""

import csv
import json
import os
import random
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import quizgen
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


def measure(papers: int, seed: str) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""
    with tempfile.TemporaryDirectory() as folder:
        db, sheet = Path(folder, "quizgen.db"), Path(folder, "responses.csv")
        quiz = quizgen.make("all", n=QUESTIONS, sample_roster=papers, seed=seed, formats=(), db=db).quiz
        write_responses(quiz, sheet)
        command = [sys.executable, "-m", "quizgen", "mark", quiz.code, str(sheet), "--json", "--db", str(db)]
        started, before = time.perf_counter(), os.times()
        result = subprocess.run(command, capture_output=True, check=True)
        clock, after = time.perf_counter() - started, os.times()
    if len(json.loads(result.stdout)["papers"]) != papers:
        sys.exit("Some papers were not marked.")
    return clock, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    sizes, seed = [int(each) for each in sys.argv[1:]] or [300, 3000], secrets.token_hex(4)
    print(f"{QUESTIONS} questions from all topics, seed {seed}")
    first = 0.0
    for papers in sizes:
        clock, processor = measure(papers, seed)
        first = first or clock
        print(f"{papers:>6,} papers: {clock:.2f} s ({processor:.2f} s of CPU), {clock / first:.1f} times the first")


if __name__ == "__main__":
    main()
