"""A class's papers, with their keys and lists."""

from collections.abc import Iterator
from pathlib import Path

import quizgen
from benchmarks.measuring import Bench, Row

BLUEPRINT = Path(__file__).with_name("midterm.toml")


def rows(bench: Bench) -> Iterator[Row]:
    quizgen.make("cnn-size", printer=bench.printer)
    make = ("make", "--blueprint", BLUEPRINT)
    yield Row("20 versions with keys", "command", bench.median(bench.quizgen, *make, "--versions=20"), "target 5 s")
    warm = bench.median(bench.call, quizgen.make, blueprint=BLUEPRINT, versions=20, printer=bench.printer)
    yield Row("The same, warm", "Python", warm)
    usual = bench.quizgen(*make, "--sample-roster=300")
    yield Row("300 named papers", "command", usual, "target 45 s, 500 MB")
    code = quizgen.list_quizzes()[0].code
    yield Row("One late student among them", "command", bench.quizgen("add", code, "--student=Ada Okafor"))
    if bench.long:
        large = bench.quizgen(*make, "--sample-roster=3000")
        yield Row("3,000 named papers", "command", large, f"{large.seconds / usual.seconds:.1f}× the 300; target 11×")
