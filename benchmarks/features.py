"""How a feature is declared. Those in `sections` are all timed by `running`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from benchmarks.visitor import Visitor


@dataclass(frozen=True, kw_only=True)
class Job:
    """One piece of work, as each interface that offers it is asked for it. Files go to the folder `out`.

    `python` is an expression over `quizgen` and `printer`. `done` is given what was printed, returned or replied,
    and tells whether the work was really done.
    """

    command: str | None = None
    python: str | None = None
    http: Callable[[Visitor], object] | None = None
    done: Callable[[str], bool]


@dataclass(frozen=True)
class Feature:
    """A row for each of `sizes`, which fill the gap in `name`. The first is the usual one.

    `job` is called with the size before every run, off the clock. No job passes a seed, so each run draws anew.
    `against` has earlier features to compare the command with. `care` multiplies the number of runs.
    """

    name: str
    job: Callable[[int], Job]
    sizes: Sequence[int] = (1,)
    targets: Mapping[int, str] = field(default_factory=dict)
    against: Mapping[str, "Feature"] = field(default_factory=dict)
    long: int | None = None
    """One more size, for `--long` and the command alone."""
    care: int = 1

    def title(self, size: int) -> str:
        return self.name.format(f"{size:,}")


def tenfold(usual: int) -> tuple[int, int]:
    return usual, 10 * usual
