"""The list of what waits for a person, by cause."""

from collections import defaultdict
from collections.abc import Sequence

from quizgen.marking.marks import Problem, quoted
from quizgen.questions.numbers import plural

_MOST_CAUSES = 12
_MOST_OF_A_CAUSE = 5


def waiting_lines(problems: Sequence[Problem], file: str | None, *, every: bool) -> list[str]:
    """`file` is the one that was just marked. Conflicts come first, and then the commonest causes."""
    by_cause = defaultdict(list)
    for each in problems:
        by_cause[each.cause].append(each)
    groups = sorted(by_cause.values(), key=lambda group: (group[0].kind != "conflict", -len(group)))
    lines, listed = [], 0
    for group in groups[: None if every else _MOST_CAUSES]:
        cause, shown = group[0].cause, group[: None if every else _MOST_OF_A_CAUSE]
        lines += [f"{cause[:1].upper()}{cause[1:]} ({len(group)}):", *(f"  {_line(each, file)}" for each in shown)]
        lines += [f"  and {len(group) - len(shown)} more"] * (len(shown) < len(group))
        listed += len(shown)
    return lines + [f"Not listed: {plural(len(problems) - listed, 'answer')}. Add --all."] * (listed < len(problems))


def _line(problem: Problem, file: str | None) -> str:
    name = f"{problem.student.name}: " if problem.student else ""
    earlier = " (stored earlier)" * bool(file and problem.source not in ("", file))
    detail = problem.message if problem.kind == "conflict" else problem.answer and quoted(problem.answer)
    return f"{name}{problem.where}{earlier}{': ' * bool(detail)}{detail}"
