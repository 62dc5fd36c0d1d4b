"""Refusing a second script for a student who has one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from quizgen.marking.scripts import Key, Script
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.quiz import Paper


def refuse_doubles(scripts: Iterable[Script], papers: Mapping[str, Paper], origins: Mapping[Key, str]) -> None:
    """Nobody has two scripts, and a script without a name is the only one on its paper."""
    by_person: dict[object, list[Script]] = defaultdict(list)
    by_paper: dict[str, list[Script]] = defaultdict(list)
    for script in scripts:
        paper = papers[script.paper]
        by_person[paper.version if paper.student else script.sitter or paper.code].append(script)
        by_paper[script.paper].append(script)

    def refuse(group: list[Script], cause: str) -> None:
        if where := [origins[script.key] for script in group if script.key in origins]:
            raise QuizgenError(f"{where[-1]}: {cause} Nothing was stored.")

    for group in by_person.values():
        if len(group) > 1:
            codes = " and ".join(script.paper for script in group)
            refuse(group, f"one student would have answers on both {codes}. Mark the other 'absent', with --replace.")
    for code, group in by_paper.items():
        with_id = {script.student.name.casefold() for script in group if script.student and script.student.id}
        unclear = [each for each in group if not each.student or (not each.student.id and each.sitter in with_id)]
        if len(group) > 1 and unclear:
            refuse(
                group, f"paper {code} has answers both with and without a name or id. Give the same ones in every file."
            )
