"""Question banks, beside the peers."""

from collections.abc import Callable
from functools import partial

import quizgen
from benchmarks import mixes, peers
from benchmarks.features import Feature, Job, tenfold
from benchmarks.outputs import bank_questions

ENOUGH = 0.98
"""A template may run out of distinct variants a little early."""


def bank(mix: Callable[[], list[str]], format: str, variants: int) -> Job:
    ids = mix()
    each = variants // len(ids)

    return Job(
        command=f"quizgen bank --template {' --template '.join(ids)} --variants {each} --format {format} --out out",
        python=f"quizgen.bank(template={ids}, variants={each}, formats={format!r}, out='out', printer=printer)",
        http=lambda web: web.make("/banks", format, templates=ids, variants=each),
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


QUICK = Feature("QuizGenerator, {} variants", partial(peers.quizgenerator, peers.QUICK_TYPES), tenfold(1_000))
HEAVY = Feature(
    "QuizGenerator, {} variants, with figures", partial(peers.quizgenerator, peers.WITH_FIGURES), tenfold(100)
)
TEXT2QTI = Feature("text2qti, converting {} finished questions", peers.text2qti, tenfold(1_000))


def banks(name: str, mix: Callable[[], list[str]], format: str, peer: Feature = QUICK) -> Feature:
    targets = dict.fromkeys(peer.sizes, "0.5× QuizGenerator's time, 250 MB")
    against = {"QuizGenerator": peer} | ({"text2qti": TEXT2QTI} if peer is QUICK else {})
    return Feature(f"{{}} variants of {name}, {format}", partial(bank, mix, format), peer.sizes, targets, against)


FEATURES = [
    QUICK,
    TEXT2QTI,
    *(banks("sizes and counts", lambda: mixes.SIZES, format) for format in ("canvas", "moodle")),
    *(banks("vectors and losses", lambda: mixes.ARITHMETIC, format) for format in ("canvas", "moodle")),
    HEAVY,
    banks("a mix with figures", lambda: mixes.FIGURES, "canvas", HEAVY),
    banks("the drawn bank", mixes.bank, "canvas", HEAVY),
    *(
        Feature(
            f"{{}} variants of sizes and counts, {format}", partial(bank, lambda: mixes.SIZES, format), tenfold(100)
        )
        for format in ("qti21", "blackboard", "brightspace")
    ),
    Feature("`add` {} variants to a bank", add_variants, tenfold(100)),
]
