"""Time `quizgen bank` beside QuizGenerator, as whole commands with a new store and a fresh seed.

    python benchmarks/lms.py [--peer-python PYTHON3.12 | --peer COMMAND | --no-peer] [--sizes 1000 10000] [--json]

QuizGenerator needs Python 3.12 and also calls its command `quizgen`, so it gets an environment of its own.
"""

import argparse
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import ZipFile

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
    "with figures": [*SIZES[:4], *ARITHMETIC[:3], "knn/classify", "svm/fit", "hmm/viterbi"],
}
MOST_WITH_FIGURES = 1_000


@dataclass(frozen=True)
class Timing:
    """`variants` is counted in the file. `megabytes` is the peak of all the command's processes together."""

    tool: str
    mix: str
    format: str
    variants: int
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: Sequence[str], folder: Path, bytecode: Path) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes. Both tools keep their bytecode, as an installed program does."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("QUIZGEN_")}
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)}
    peaks, finished, log = [0], threading.Event(), folder / "log"

    def watch(pid: int) -> None:
        while not finished.wait(0.1):
            peaks.append(_kilobytes(pid))

    with log.open("w") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
        threading.Thread(target=watch, args=(process.pid,), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        finished.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{log.read_text()[-2000:]}")
    largest = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
    return seconds, usage.ru_utime + usage.ru_stime, max(largest, *peaks) / 1024


def _kilobytes(pid: int) -> int:
    """A process and its descendants, counting the pages that they share once. Only Linux tells."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        children = [
            child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
        ]
        return own + sum(_kilobytes(int(child)) for child in children)
    return 0


def count_questions(path: Path) -> int:
    """Line by line, because a command started later would inherit this process's peak memory."""
    if path.suffix == ".xml":
        with path.open("rb") as file:
            return sum(line.count(b"<questiontext ") for line in file)
    with ZipFile(path) as package:
        names = [name for name in package.namelist() if name.endswith((".xml", ".qti"))]
        return sum(line.count(b"<item ") for name in names for line in package.open(name))


def time_quizgen(mix: str, format: str, variants: int, scratch: Path) -> Timing:
    folder, templates = Path(tempfile.mkdtemp(dir=scratch)), MIXES[mix]
    command = [sys.executable, "-m", "quizgen", "bank", *(f"--template={id}" for id in templates), "--out=out"]
    command += [f"--variants={variants // len(templates)}", f"--format={format}", f"--seed={secrets.token_hex(8)}"]
    measured = measure(command, folder, scratch / "bytecode")
    return Timing("quizgen", mix, format, sum(map(count_questions, folder.glob("out/keys/*"))), *measured)


def time_peer(peer: Path, variants: int, scratch: Path) -> Timing:
    folder = Path(tempfile.mkdtemp(dir=scratch))  # it empties ./out
    entries = "".join(f"  - name: {name}\n    class: {name}\n    points: 1\n" for name in PEER_QUESTIONS)
    (folder / "bank.yaml").write_text(f"name: Bank\nquestion_order: yaml\nquestions:\n{entries}")
    command = [str(peer), "generate", "--yaml", "bank.yaml", "--seed", str(secrets.randbelow(10**6))]
    measured = measure(
        [*command, "--qti-variations", str(variants // len(PEER_QUESTIONS))], folder, scratch / "bytecode"
    )
    return Timing("QuizGenerator", "its own", "canvas", sum(map(count_questions, folder.glob("out/*.zip"))), *measured)


def install_peer(python: str | None, scratch: Path) -> Path:
    """With uv, which finds a Python 3.12 by itself, or else with that Python's own venv and pip."""
    home = scratch / "peer"
    if uv := shutil.which("uv") or shutil.which("uv", path=Path(sys.executable).parent):
        steps = [
            [uv, "venv", "-q", "-p", python or "3.12", str(home)],
            [uv, "pip", "install", "-q", "-p", str(home), PEER],
        ]
    else:
        steps = [[python or "python3.12", "-m", "venv", str(home)], [str(home / "bin/pip"), "install", "-q", PEER]]
    try:
        for step in steps:
            subprocess.run(step, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise SystemExit(
            f"{PEER} could not be installed. Name a Python 3.12 with --peer-python, or pass --no-peer."
        ) from None
    return home / "bin/quizgen"


def timings(sizes: Sequence[int], repeats: int, peer: Path | None, scratch: Path) -> Iterator[Timing]:
    """The run of median wall time for each job. The tools take turns, so that both meet the same load."""
    for mix in MIXES:  # untimed, to compile the bytecode
        for format in ("canvas", "moodle"):
            time_quizgen(mix, format, 300 if mix != "with figures" else 10, scratch)
    if peer:
        time_peer(peer, 10, scratch)
    for size in sizes:
        mixes = [mix for mix in MIXES if mix != "with figures" or size <= MOST_WITH_FIGURES]
        rounds = [
            [time_peer(each, size, scratch) for each in filter(None, [peer])]
            + [time_quizgen(mix, format, size, scratch) for mix in mixes for format in ("canvas", "moodle")]
            for _ in range(repeats)
        ]
        for runs in zip(*rounds):
            yield sorted(runs, key=lambda run: run.seconds)[repeats // 2]


def table(results: Sequence[Timing]) -> str:
    lines = [
        "| Tool | Templates | Format | Variants | Wall s | CPU s | Peak MB | Speed against the peer |",
        "|---" * 8 + "|",
    ]
    peer = None
    for each in results:
        peer = peer if each.tool == "quizgen" else each
        ratio = f"{each.variants / each.seconds / (peer.variants / peer.seconds):.1f}×" if peer else ""
        cells = f"{each.variants:,} | {each.seconds:.2f} | {each.cpu_seconds:.2f} | {each.megabytes:.0f} | {ratio}"
        lines.append(f"| {each.tool} | {each.mix} | {each.format} | {cells} |")
    return "\n".join(lines)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--peer-python", metavar="PYTHON", help="a Python 3.12 to install QuizGenerator with")
    source.add_argument("--peer", metavar="COMMAND", type=Path, help="the command of an installed QuizGenerator")
    source.add_argument("--no-peer", action="store_true")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000], metavar="N")
    parser.add_argument("--repeats", type=int, default=3, metavar="N")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory(prefix="quizgen-benchmark-") as name:
        peer = options.peer and options.peer.absolute()
        if not peer and not options.no_peer:
            peer = install_peer(options.peer_python, Path(name))
        results = list(timings(options.sizes, options.repeats, peer, Path(name)))
    print(json.dumps([asdict(each) for each in results], indent=1) if options.json else table(results))


if __name__ == "__main__":
    main()
