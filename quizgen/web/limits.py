"""How much the service takes. docs/serving.md lists the same figures."""

from time import monotonic
from typing import NamedTuple

from starlette.exceptions import HTTPException


class Allowance(NamedTuple):
    at_once: int
    per_second: int


INSTRUCTOR_BYTES = 12_000_000
STUDENT_BYTES = 500_000
FORM_FIELDS = 20_000
TASKS_AT_ONCE = 8
TASKS_KEPT = 50
TASK_SECONDS = 3600

PER_ADDRESS = Allowance(10_000, 1_000)
"""A hall of a thousand behind one address, who all open a page with its fonts and then save every second."""
PRACTICE_PER_ADDRESS = Allowance(2_000, 100)
PER_QUIZ_LINK = Allowance(100, 5)

_MOST_TRACKED = 50_000


class Rate:
    """A token bucket for each key. Use it only on the event loop."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._buckets: dict[str, tuple[float, float]] = {}

    def take(self, key: str) -> None:
        now, (at_once, per_second) = monotonic(), self._allowance
        left, then = self._buckets.pop(key, (at_once, now))
        left = min(at_once, left + (now - then) * per_second)
        self._buckets[key] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_TRACKED:
            del self._buckets[next(iter(self._buckets))]
        if left < 1:
            message = f"Too many requests: the limit is {per_second:,} a second. Wait a moment, and try again."
            raise HTTPException(429, message, {"Retry-After": "1"})
