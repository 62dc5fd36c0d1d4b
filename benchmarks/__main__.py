"""Time every feature through each interface, and print a Markdown table. It exits with 1 if a job failed."""

import argparse
import compileall
import os
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from benchmarks import load, mixes, peers, running
from benchmarks.sections import commands, exams, lms, marking, online, store
from benchmarks.table import HEADING, Row

FEATURES = {
    "commands": commands.FEATURES,
    "exams": exams.FEATURES,
    "lms": lms.FEATURES,
    "marking": marking.FEATURES,
    "store": store.FEATURES,
    "online": online.FEATURES,
}
SECTIONS = (*FEATURES, "load")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"some of: {', '.join(SECTIONS)}")
    add("--repeats", type=int, default=3, metavar="N", help="runs to take the median of (default: 3)")
    add("--patience", type=float, default=2, metavar="SECONDS", help="repeat no job past this total (default: 2)")
    add("--quick", action="store_true", help="see that it all works: the usual sizes only, with no repeats")
    add("--long", action="store_true", help="also print and mark 3,000 papers")
    add("--peer-python", default="python3.12", metavar="PYTHON", help="a Python 3.12, for QuizGenerator")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    return options


def rows(section: str, options: argparse.Namespace) -> Iterator[Row]:
    if section == "load":
        return load.rows(students=20, seconds=4) if options.quick else load.rows(students=300, seconds=30)
    if section == "lms":
        peers.install(options.peer_python)
    plan = running.Plan(1 if options.quick else options.repeats, options.patience, options.quick, options.long)
    return running.rows(FEATURES[section], plan)


def main() -> None:
    options = parse_options()
    if os.sep in options.peer_python:  # the sections run in other folders
        options.peer_python = str(Path(options.peer_python).absolute())
    for name in ("QUIZGEN_DB", "QUIZGEN_TEMPLATES"):
        os.environ.pop(name, None)
    for package in ("quizgen", "question_bank"):  # as pip does for an installed program
        compileall.compile_dir(import_module(package).__path__[0], quiet=1)
    for mix in (mixes.topics, mixes.exam, mixes.bank):
        print(f"Drawn {mix.__name__}: {', '.join(mix())}.\n")
    print(HEADING, flush=True)
    failed = False
    for section in options.sections or SECTIONS:
        with running.empty_folder():
            for row in rows(section, options):
                print(row, flush=True)
                failed |= row.failed
    raise SystemExit(int(failed))


if __name__ == "__main__":
    main()
