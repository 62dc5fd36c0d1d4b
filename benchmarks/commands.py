"""One quiz, and the commands that should answer at once."""

import random
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path

import quizgen
from benchmarks.measuring import Bench, Row

QUIZ = ("make", "--topic", "cnn-size", "--n", 20)


def rows(bench: Bench) -> Iterator[Row]:
    # They take turns, so that both meet the same load.
    bench.quizgen(*QUIZ)
    pairs = [
        (bench.command(sys.executable, "-c", "import weasyprint"), bench.quizgen(*QUIZ))
        for _ in range(3 * bench.repeats)
    ]
    yardstick, quiz = (sorted(runs, key=lambda run: run.seconds)[len(runs) // 2] for runs in zip(*pairs))
    first = bench.median(lambda: bench.quizgen(*QUIZ, "--db", f"{secrets.token_hex(4)}.db"))
    yield Row('`python -c "import weasyprint"`', "command", yardstick, "the yardstick")
    yield Row(
        "20 `cnn-size` questions, both PDFs", "command", quiz, f"{quiz.seconds / yardstick.seconds:.2f}× the yardstick"
    )
    yield Row(
        "The same, creating the store", "command", first, f"{first.seconds / yardstick.seconds:.2f}× the yardstick"
    )
    quizgen.make("cnn-size", n=20, printer=bench.printer)
    yield Row(
        "The same, warm", "Python", bench.median(bench.call, quizgen.make, "cnn-size", n=20, printer=bench.printer)
    )
    yield Row("200 `cnn-size` questions", "command", bench.quizgen(*QUIZ[:-1], 200))
    names = quizgen.catalogue().topic_names()
    mixed = bench.median(
        lambda: bench.quizgen("make", *(f"--topic={name}" for name in random.sample(names, 5)), "--n=20")
    )
    yield Row("20 questions from 5 random topics", "command", mixed)
    code, given = quizgen.list_quizzes()[0].code, {"input": 224, "kernel": 7, "padding": 3, "stride": 2}
    Path("given.json").write_text(str(given).replace("'", '"'))
    for arguments, target in [
        (["--help"], "target 0.25 s"),
        (["topics"], "target 0.6 s"),
        (["key", code], "target 0.6 s"),
        (["solve", "cnn-size/layer", "--given=given.json"], "target 0.6 s"),
        (["preview", "svm/fit"], ""),
        (["list"], ""),
        (["show", code], ""),
        (["export", code, "--format=html"], ""),
        (["check", "cnn-size/layer"], ""),
    ]:
        yield Row(f"`{arguments[0]}`", "command", bench.median(bench.quizgen, *arguments), target)
    yield Row("`solve`, warm", "Python", bench.median(bench.call, quizgen.solve, "cnn-size/layer", given))
    yield Row("`load`, warm", "Python", bench.median(bench.call, quizgen.load, code))
