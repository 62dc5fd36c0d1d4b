"""Question banks, beside QuizGenerator. It needs Python 3.12 and is also called `quizgen`, so it gets its own environment."""

import secrets
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import quizgen
from benchmarks.measuring import Bench, Measured, Row

PEER = "QuizGenerator==0.31.2"
PEER_QUESTIONS = [
    *(f"Vector{name}" for name in ("Addition", "ScalarMultiplication", "DotProduct", "Magnitude")),
    *(f"Matrix{name}" for name in ("Addition", "ScalarMultiplication", "Multiplication")),
    *(f"LossQuestion_{name}" for name in ("Linear", "Logistic", "MulticlassLogistic")),
]
"""Its quick, figure-free types."""

SIZES = [
    *(f"cnn-size/{name}" for name in ("layer", "memory", "network", "pooling", "receptive-field", "transposed")),
    *(f"cnn-params/{name}" for name in ("layer", "macs", "network", "dense-or-conv")),
]
ARITHMETIC = [
    *("linear-classifier/scores", "linear-classifier/hinge", "neuron/output", "svm/kernels", "pooling/window"),
    *("softmax/loss", "softmax/batch-loss", "training/squared-error", "training/gradient-descent"),
    "convolution/feature-map",
]
"""Vectors, matrices and losses: the nearest in subject to the peer's."""
MIXES = {
    "sizes and counts": SIZES,
    "vectors and losses": ARITHMETIC,
    "a mix with figures": [*SIZES[:4], *ARITHMETIC[:3], "knn/classify", "svm/fit", "hmm/viterbi"],
}
MOST_WITH_FIGURES = 1_000


def count_questions(path: Path) -> int:
    """Line by line, because a command started later would inherit this process's peak memory."""
    if path.suffix == ".xml":
        with path.open("rb") as file:
            return sum(line.count(b"<questiontext ") for line in file)
    with ZipFile(path) as package:
        names = [name for name in package.namelist() if name.endswith((".xml", ".qti"))]
        return sum(line.count(b"<item ") for name in names for line in package.open(name))


def time_quizgen(bench: Bench, mix: str, format: str, variants: int) -> Measured:
    templates, out = MIXES[mix], bench.folder / secrets.token_hex(4)
    command = ["bank", *(f"--template={id}" for id in templates), f"--variants={variants // len(templates)}"]
    measured = bench.quizgen(*command, f"--format={format}", f"--out={out}")
    if sum(map(count_questions, out.glob("keys/*"))) < 0.98 * variants:
        raise SystemExit(f"The bank of {mix} is short of questions.")
    return measured


def time_peer(bench: Bench, peer: Path, variants: int) -> Measured:
    entries = "".join(f"  - name: {name}\n    class: {name}\n    points: 1\n" for name in PEER_QUESTIONS)
    (bench.folder / "bank.yaml").write_text(f"name: Bank\nquestion_order: yaml\nquestions:\n{entries}")
    command = [peer, "generate", "--yaml", "bank.yaml", "--seed", secrets.randbelow(10**6)]
    measured = bench.command(*command, "--qti-variations", variants // len(PEER_QUESTIONS))
    if sum(map(count_questions, bench.folder.glob("out/*.zip"))) != variants:
        raise SystemExit("The peer's bank is short of questions.")
    return measured


def install_peer(python: str, home: Path) -> Path | None:
    try:
        subprocess.run([python, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", PEER], check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        print(f"{PEER} could not be installed. Name a Python 3.12 with --peer-python.", file=sys.stderr)
        return None
    return home / "bin/quizgen"


def rows(bench: Bench) -> Iterator[Row]:
    peer = install_peer(bench.peer_python, bench.folder / "peer")
    bench.quizgen("make", "--topic=cnn-size", "--format=json")  # the store exists
    for size in (1_000, 10_000):
        theirs = peer and bench.median(time_peer, bench, peer, size)
        if theirs:
            yield Row(f"QuizGenerator, {size:,} variants", "command", theirs)
        for mix in MIXES if size <= MOST_WITH_FIGURES else list(MIXES)[:2]:
            for format in ("canvas", "moodle"):
                ours = bench.median(time_quizgen, bench, mix, format, size)
                ratio = f"{theirs.seconds / ours.seconds:.1f}× the peer's speed" if theirs else ""
                yield Row(f"{size:,} variants of {mix}, {format}", "command", ours, ratio)
    templates = MIXES["vectors and losses"]
    warm = bench.median(bench.call, quizgen.bank, template=templates, variants=100, printer=bench.printer)
    yield Row("1,000 variants of vectors and losses, moodle", "Python", warm)
