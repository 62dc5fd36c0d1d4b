"""What is asked: fixed mixes, which compare from run to run, and mixes that each run draws afresh."""

import random
import re
from functools import cache
from pathlib import Path

import tomli_w

import quizgen

SIZES = [
    *(f"cnn-size/{name}" for name in ("layer", "memory", "network", "pooling", "receptive-field", "transposed")),
    *(f"cnn-params/{name}" for name in ("layer", "macs", "network", "dense-or-conv")),
]
ARITHMETIC = [
    *("linear-classifier/scores", "linear-classifier/hinge", "neuron/output", "svm/kernels", "pooling/window"),
    *("softmax/loss", "softmax/batch-loss", "training/squared-error", "training/gradient-descent"),
    "convolution/feature-map",
]
"""Vectors, matrices and losses: the nearest in subject to QuizGenerator's."""
FIGURES = [*SIZES[:4], *ARITHMETIC[:3], "knn/classify", "svm/fit", "hmm/viterbi"]

_SIGNS = {r"Figure\(": 3, r"\\(frac|sqrt|begin)": 2}
"""How a figure and a stacked formula show in a question's `repr`, and how many of each a drawn mix has at least."""


@cache
def topics() -> list[str]:
    """Five topics. One has figures, and another stacked formulas."""
    chosen: list[str] = []
    for sign in (*_SIGNS, "", "", ""):
        chosen.append(random.choice([name for id in _showing(sign) if (name := id.split("/")[0]) not in chosen]))
    return chosen


@cache
def exam() -> list[str]:
    """Twenty templates, of which four are concept questions."""
    return _computed(16) + random.sample(_ids("concept"), 4)


@cache
def bank() -> list[str]:
    """Twenty computed templates, since concept questions have too few variants."""
    return _computed(20)


def midterm() -> Path:
    return Path(__file__).with_name("midterm.toml")


def exam_blueprint() -> Path:
    section = {"questions": [{"template": id} for id in exam()]}
    path = Path("drawn.toml")
    path.write_text(tomli_w.dumps({"title": "Drawn exam", "section": [section]}), encoding="utf-8")
    return path


def _computed(count: int) -> list[str]:
    chosen: list[str] = []
    for sign, least in _SIGNS.items():
        chosen += random.sample([id for id in _showing(sign) if id not in chosen], least)
    return chosen + random.sample([id for id in _ids("computed") if id not in chosen], count - len(chosen))


def _ids(kind: str) -> list[str]:
    return [each.id for topic in quizgen.topics() for each in topic.templates if each.kind == kind and not each.written]


def _showing(sign: str) -> list[str]:
    return [id for id, sample in _samples().items() if re.search(sign, sample)]


@cache
def _samples() -> dict[str, str]:
    known = quizgen.catalogue()
    return {id: repr(quizgen.preview(id, templates=known).question) for id in _ids("computed")}
