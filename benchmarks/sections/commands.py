"""One quiz, and the jobs that should answer at once."""

import json
import random
import secrets
import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import quizgen
from benchmarks import mixes
from benchmarks.features import Feature, Job, tenfold
from benchmarks.outputs import printed, text
from quizgen.questions.posed import key_text


def yardstick(_: int) -> Job:
    return Job(command=f"{shlex.quote(sys.executable)} -c 'import weasyprint'", done=lambda _: True)


def quiz(mix: Callable[[], list[str]], n: int) -> Job:
    topics = mix()
    return Job(
        command=f"quizgen make --topic {' --topic '.join(topics)} --n {n} --out out",
        python=f"quizgen.make({topics}, n={n}, out='out', printer=printer)",
        http=lambda web: web.make(topics=topics, n=n),
        done=lambda _: printed(1) and quizgen.list_quizzes()[0].questions == n,
    )


def first_quiz(n: int) -> Job:
    command = f"quizgen make --topic cnn-size --n {n} --out out --db {secrets.token_hex(4)}.db"
    return Job(command=command, done=lambda _: printed(1))


def usage(_: int) -> Job:
    return Job(command="quizgen --help", done=lambda said: "gradebook" in said)


def topics(_: int) -> Job:
    return Job(
        command="quizgen topics",
        python="quizgen.topics()",
        http=lambda web: web.api("GET", "/topics"),
        done=lambda said: all(name in said for name in quizgen.catalogue().topic_names()),
    )


def preview(_: int) -> Job:
    id = random.choice(mixes.bank())
    return Job(
        command=f"quizgen preview {id}",
        python=f"quizgen.preview({id!r})",
        http=lambda web: web.get(f"/catalogue/{id}"),
        done=lambda said: "solution" in said.lower() and len(said) > 200,
    )


def solve(_: int) -> Job:
    variant = quizgen.preview(id := random.choice(mixes.bank()))
    Path("given.json").write_text(json.dumps(variant.givens))
    return Job(
        command=f"quizgen solve {id} --given given.json --json",
        python=f"quizgen.solve({id!r}, {variant.givens}).answers",
        http=lambda web: web.api("POST", "/solve", json={"template": id, "given": variant.givens}),
        done=lambda said: all(name in said for name in variant.answers),
    )


def mark_question(_: int) -> Job:
    id = random.choice(mixes.bank())
    given = quizgen.preview(id).givens
    answers = {part.name: key_text(part) for part in quizgen.solve(id, given).question.parts}
    return Job(
        python=f"quizgen.mark_question(quizgen.solve({id!r}, {given}), {answers})",
        http=lambda web: web.api("POST", "/mark", json={"template": id, "given": given, "answers": answers}),
        done=lambda said: said.replace("'", '"').count('"right"') >= len(answers),
    )


def new(_: int) -> Job:
    return Job(
        command="quizgen new my-course/epochs --templates out",
        python="quizgen.new('my-course/epochs', templates='out')",
        done=lambda _: "@template" in text("epochs.py"),
    )


def check(draws: int) -> Job:
    seed = secrets.token_hex(4)  # without one, it makes the same draws every time
    return Job(
        command=f"quizgen check cnn-size/layer --draws {draws} --seed {seed} --json",
        python=f"quizgen.check('cnn-size/layer', draws={draws}, seed={seed!r}, printer=printer)",
        done=lambda said: f"draws={draws}," in said or f'"draws": {draws},' in said,
    )


YARDSTICK = Feature('`python -c "import weasyprint"`, the yardstick', yardstick, care=3)
FEATURES = [
    YARDSTICK,
    Feature(
        "{} `cnn-size` questions, both PDFs",
        partial(quiz, lambda: ["cnn-size"]),
        tenfold(20),
        targets={20: "1.3 s or 1.9× the yardstick, and 0.5 s by HTTP"},
        against={"the yardstick": YARDSTICK},
        care=3,
    ),
    Feature("{} `cnn-size` questions, creating the store", first_quiz, [20], against={"the yardstick": YARDSTICK}),
    Feature("{} questions from the drawn topics", partial(quiz, mixes.topics), tenfold(20)),
    Feature("`--help`", usage, targets={1: "0.25 s"}),
    Feature("`topics`", topics, targets={1: "0.6 s"}),
    Feature("`preview`", preview),
    Feature("`solve`", solve, targets={1: "0.6 s"}),
    Feature("Mark one question", mark_question),
    Feature("`new`", new),
    Feature("`check` a template with {} draws", check, tenfold(200)),
]
