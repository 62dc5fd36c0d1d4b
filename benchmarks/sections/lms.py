"""Question banks, beside the peers."""

from collections.abc import Callable
from functools import partial

import quizgen
from benchmarks import mixes, peers
from benchmarks.features import Feature, Job, tenfold
from benchmarks.outputs import bank_questions
from benchmarks.visitor import Visitor

ENOUGH = 0.98
"""A template may run out of distinct variants a little early."""


def bank(mix: Callable[[], list[str]], format: str, variants: int) -> Job:
    ids = mix()
    each = variants // len(ids)

    def build_and_download(web: Visitor) -> None:
        page = web.submit("/new", kind="bank", ask=ids, versions=each)
        web.export(page.url.path.removeprefix("/quizzes/"), format)

    return Job(
        command=f"quizgen bank --template {' --template '.join(ids)} --variants {each} --format {format} --out out",
        python=f"quizgen.bank(template={ids}, variants={each}, formats={format!r}, out='out', printer=printer)",
        http=build_and_download,
        done=lambda _: bank_questions() >= ENOUGH * variants,
    )


def add_variants(variants: int) -> Job:
    each = variants // len(mixes.SIZES)
    code = quizgen.bank(template=mixes.SIZES, variants=10, formats=()).code
    return Job(
        command=f"quizgen add {code} --variants {each} --format moodle --out out",
        python=f"quizgen.add_variants({code!r}, {each}, out='out', printer=printer)",
        done=lambda _: bank_questions() >= ENOUGH * variants,
    )


PEERS = {
    "QuizGenerator": Feature("QuizGenerator, {} variants", peers.quizgenerator, tenfold(1_000)),
    "text2qti": Feature("text2qti, converting {} finished questions", peers.text2qti, tenfold(1_000)),
}
TARGETS = dict.fromkeys(tenfold(1_000), "0.5× QuizGenerator's time, 250 MB")


def banks(name: str, mix: Callable[[], list[str]], format: str, usual: int) -> Feature:
    job, targets = partial(bank, mix, format), TARGETS if usual in TARGETS else {}
    return Feature(f"{{}} variants of {name}, {format}", job, tenfold(usual), targets, against=PEERS)


FEATURES = [
    *PEERS.values(),
    banks("sizes and counts", lambda: mixes.SIZES, "canvas", 1_000),
    banks("sizes and counts", lambda: mixes.SIZES, "moodle", 1_000),
    banks("vectors and losses", lambda: mixes.ARITHMETIC, "canvas", 1_000),
    banks("a mix with figures", lambda: mixes.FIGURES, "canvas", 100),
    banks("the drawn bank", mixes.bank, "canvas", 100),
    *(banks("sizes and counts", lambda: mixes.SIZES, format, 100) for format in ("qti21", "blackboard", "brightspace")),
    Feature("`add` {} variants to a bank", add_variants, tenfold(100)),
]
