"""Time every feature through each interface, and print a Markdown table."""

import argparse
import compileall
import contextlib
import os
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.measuring import Bench
from quizgen.export.printer import Printer, cores

SECTIONS = ("commands", "exams", "lms", "marking", "store", "service")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"some of: {', '.join(SECTIONS)}")
    parser.add_argument("--repeats", type=int, default=3, metavar="N", help="runs to take the median of")
    parser.add_argument("--long", action="store_true", help="also print 3,000 papers")
    parser.add_argument("--peer-python", default="python3.12", metavar="PYTHON", help="to install QuizGenerator with")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    for name in ("QUIZGEN_DB", "QUIZGEN_TEMPLATES"):
        os.environ.pop(name, None)
    for package in ("quizgen", "question_bank"):  # as pip does for an installed program
        compileall.compile_dir(import_module(package).__path__[0], quiet=1)
    modules = [import_module(f"benchmarks.{name}") for name in options.sections or SECTIONS]
    print("| Job | Through | Seconds | Peak MB | |\n|---|---|--:|--:|---|")
    for module in modules:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), Printer(cores()) as printer:
            for row in module.rows(Bench(Path(folder), printer, options.repeats, options.long, options.peer_python)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
