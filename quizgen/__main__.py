"""The `quizgen` command. Worker processes import this module too, so it imports nothing until it runs."""

import sys


def main() -> None:
    if sys.argv[1:2] in (["make"], ["export"]) and not {"--format", "--workers", "--help", "-h"} & set(sys.argv):
        from quizgen.export.printer import Printer, cores

        Printer(cores()).warm_up()  # importing WeasyPrint is the longest step towards a PDF, so it starts first

    from quizgen.cli.app import run

    run()


if __name__ == "__main__":
    main()
