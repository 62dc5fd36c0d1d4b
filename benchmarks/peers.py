"""The peers that install from PyPI. Each gets an environment of its own, beside the rows' folders."""

import random
import subprocess
import sys
from pathlib import Path

from benchmarks.features import Job
from benchmarks.outputs import OUT, bank_questions

QUICK_TYPES = [
    *(f"Vector{name}" for name in ("Addition", "ScalarMultiplication", "DotProduct", "Magnitude")),
    *(f"Matrix{name}" for name in ("Addition", "ScalarMultiplication", "Multiplication")),
    *(f"LossQuestion_{name}" for name in ("Linear", "Logistic", "MulticlassLogistic")),
]
"""Its quick, figure-free types."""
WITH_FIGURES = [*QUICK_TYPES[:7], "ForwardPassQuestion", "BackpropGradientQuestion", "EndToEndTrainingQuestion"]
"""Three of the ten have a figure."""


def install(python312: str) -> None:
    for name, version, python in (("QuizGenerator", "0.31.2", python312), ("text2qti", "0.8.0", sys.executable)):
        try:
            subprocess.run([python, "-m", "venv", name], check=True)
            pip = [f"{name}/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
            subprocess.run([*pip, f"{name}=={version}"], check=True, stdout=sys.stderr)
        except (OSError, subprocess.CalledProcessError):
            print(f"{name} could not be installed with {python}, so its rows are empty.", file=sys.stderr)


def quizgenerator(types: list[str], variants: int) -> Job:
    entries = "".join(f"  - name: {name}\n    class: {name}\n    points: 1\n" for name in types)
    Path("bank.yaml").write_text(f"name: Bank\nquestion_order: yaml\nquestions:\n{entries}")
    each, seed = variants // len(types), random.randrange(10**6)
    return _job(
        "QuizGenerator/bin/quizgen", f"generate --yaml bank.yaml --seed {seed} --qti-variations {each}", variants
    )


def text2qti(variants: int) -> Job:
    """It only converts, so it is handed finished questions: a line of text with two formulas, and a number."""
    questions = (
        f"1. A ${size} \\times {size}$ image meets a $3 \\times 3$ filter. How wide is the output?\n= {size - 2}\n"
        for size in random.sample(range(8, 10**6), variants)
    )
    (OUT / "bank.txt").write_text("\n".join(questions))
    return _job("text2qti/bin/text2qti", "out/bank.txt", variants)


def _job(program: str, arguments: str, variants: int) -> Job:
    """Its home is the row's folder, so that it leaves no settings behind."""
    installed = Path("..", program).exists()
    return Job(
        command=f"env HOME=. ../{program} {arguments}" if installed else None,
        done=lambda _: bank_questions("*.zip") == variants,
    )
