"""Timing features at each of their sizes, through each interface that offers them."""

import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import interfaces, outputs
from benchmarks.features import Feature, Job
from benchmarks.measuring import Measured
from benchmarks.table import Row, Timing
from quizgen.store import database

_INTERFACES: dict[str, Callable[[], AbstractContextManager[interfaces.Run]]] = {
    "command": interfaces.command,
    "Python": interfaces.python,
    "HTTP": interfaces.http,
}


@dataclass(frozen=True)
class Plan:
    """A job is run `repeats` times, or fewer once its runs through an interface have taken `patience` seconds."""

    repeats: int
    patience: float
    quick: bool = False
    long: bool = False


@contextmanager
def empty_folder(parent: Path | None = None) -> Iterator[None]:
    with TemporaryDirectory(dir=parent) as folder, chdir(folder):
        yield


def rows(features: Sequence[Feature], plan: Plan) -> Iterator[Row]:
    earlier: dict[str, Row] = {}
    for feature in features:
        sizes = dict.fromkeys(feature.sizes[:1] if plan.quick else feature.sizes, tuple(_INTERFACES))
        if plan.long and feature.long:
            sizes[feature.long] = ("command",)
        smaller = None
        for size, through in sizes.items():
            timings, failures = _timings(feature, size, through, plan)
            remarks = [*failures, *_ratios(feature, size, smaller, timings, earlier)]
            remarks += [f"target {feature.targets[size]}"] if size in feature.targets else []
            earlier[feature.title(size)] = Row(feature.title(size), timings, remarks, failed=bool(failures))
            yield earlier[feature.title(size)]
            smaller = size


def _timings(feature: Feature, size: int, through: Sequence[str], plan: Plan) -> tuple[dict[str, Timing], list[str]]:
    """Each row has a folder and a store of its own. A failure is reported, and does not cost the other cells."""
    timings, failures = {}, []
    with empty_folder(Path.cwd()):
        for name in through:
            try:
                if getattr(job := _prepared(feature, size), name.lower()):
                    timings[name] = _timing(feature, size, name, job, plan)
            except Exception:
                traceback.print_exc()
                timings[name] = Timing()
                failures.append(f"**{name} failed**")
    return timings, failures


def _timing(feature: Feature, size: int, name: str, job: Job, plan: Plan) -> Timing:
    always_cold = name == "command"
    most, patience = feature.care * plan.repeats + (not always_cold), feature.care * plan.patience
    runs: list[Measured] = []
    with _INTERFACES[name]() as run:
        while True:
            measured, said = run(job)
            if not job.done(said):
                raise RuntimeError(f"'{feature.title(size)}' was not done by {name}, which said: {said[:1000]}")
            runs.append(measured)
            if len(runs) >= most or sum(each.seconds for each in runs) > patience:
                return Timing(runs) if always_cold else Timing(runs[:1], runs[1:])
            job = _prepared(feature, size)


def _prepared(feature: Feature, size: int) -> Job:
    outputs.clear()
    job = feature.job(size)
    database.set_up(database.store_path(None))
    return job


def _ratios(
    feature: Feature, size: int, smaller: int | None, timings: Mapping[str, Timing], earlier: Mapping[str, Row]
) -> Iterator[str]:
    for label, other in feature.against.items():
        theirs = earlier.get(other.title(size), Row("", {})).timings.get("command", Timing())
        if ratio := timings["command"].ratio(theirs):
            yield f"{ratio:.2f}× {label}'s time"
    if smaller:
        before = earlier[feature.title(smaller)].timings
        growth = [f"{ratio:.2f}×" for name in timings if (ratio := timings[name].ratio(before[name]))]
        if growth:
            yield f"{' / '.join(growth)} the time for {smaller:,}"
