"""Looking things up in a store of 100,000 papers."""

from collections.abc import Iterator

import quizgen
from benchmarks.measuring import Bench, Row
from quizgen.jobs.making import store


def rows(bench: Bench) -> Iterator[Row]:
    codes = {db: quizgen.make("all", n=20, formats=(), db=db).quiz.papers[0].code for db in ("small.db", "large.db")}
    filler = quizgen.make("all", n=5, versions=250, formats=(), db="large.db").quiz
    for _ in range(399):
        store(filler, "large.db")  # each copy gets new codes
    for command in ("list", "key"):
        small, large = (
            bench.median(bench.quizgen, command, *[code] * (command == "key"), "--db", db) for db, code in codes.items()
        )
        yield Row(
            f"`{command}` among 100,000 papers",
            "command",
            large,
            f"{large.seconds / small.seconds:.2f}× that among one",
        )
