"""The `quizgen` command. Worker processes import this module too, so it imports nothing until it runs."""


def main() -> None:
    from quizgen.cli.app import run

    run()


if __name__ == "__main__":
    main()
