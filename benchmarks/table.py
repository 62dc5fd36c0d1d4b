"""The results, as a Markdown table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.measuring import Measured

HEADING = """\
Times are in seconds. A dash is an interface that lacks the feature, and a blank a job too long to run again warm.
Ratios between sizes are for each interface in turn: of the warm times where both rows have one, or else of the cold.

| Job | Command | Python, cold | Python, warm | HTTP, first | HTTP, warm | Peak MB: command / Python / HTTP | Remark |
|---|--:|--:|--:|--:|--:|--:|---|"""
_TIMES = (("command", "cold"), ("Python", "cold"), ("Python", "warm"), ("HTTP", "cold"), ("HTTP", "warm"))


@dataclass(frozen=True)
class Timing:
    """A job's runs through one interface."""

    cold: Sequence[Measured] = ()
    warm: Sequence[Measured] = ()

    def seconds(self, state: str) -> float | None:
        runs = self.cold if state == "cold" else self.warm
        return median(run.seconds for run in runs) if runs else None

    def megabytes(self) -> float:
        return max((run.megabytes for run in (*self.cold, *self.warm)), default=0)

    def ratio(self, other: "Timing") -> float | None:
        """Like with like: warm if both were run warm, because starting up hides growth."""
        for state in ("warm", "cold"):
            if (ours := self.seconds(state)) and (theirs := other.seconds(state)):
                return ours / theirs
        return None


@dataclass(frozen=True)
class Row:
    job: str
    timings: Mapping[str, Timing]
    remarks: Sequence[str] = ()
    failed: bool = False

    def __str__(self) -> str:
        times = [_shown(self.timings[name].seconds(state)) if name in self.timings else "–" for name, state in _TIMES]
        peaks = [self.timings.get(name, Timing()).megabytes() for name in ("command", "Python", "HTTP")]
        memory = " / ".join(f"{peak:,.0f}" if peak else "–" for peak in peaks)
        return f"| {' | '.join([self.job, *times, memory, '; '.join(self.remarks)])} |"


def _shown(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds:.{3 if seconds < 0.1 else 2 if seconds < 10 else 1}f}"
