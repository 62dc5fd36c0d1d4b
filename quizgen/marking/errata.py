"""The corrections that apply to one paper, worded for whoever marks from its key."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from quizgen.marking.corrections import Action, Correction, in_force, with_new_keys
from quizgen.marking.scoring import paper_marks
from quizgen.marking.scripts import Script
from quizgen.questions.numbers import plural
from quizgen.questions.posed import NumericPart, Part, key_text, wrong_answers
from quizgen.quizzes.quiz import Paper


class Erratum(Struct, frozen=True):
    """`label` names the question or part as this paper prints it, and `parts` has the label of each part affected."""

    number: int
    action: Action
    slot: str
    label: str
    parts: tuple[str, ...]
    text: str
    reason: str


def errata(paper: Paper, log: Sequence[Correction]) -> list[Erratum]:
    """In the order that they were made."""
    corrections, found = in_force(log), []
    paper, newest_keys = with_new_keys(paper, corrections)
    asked = {item.slot for item in paper.items}  # a bank's later papers lack the slots that ran out
    for each in corrections:
        if each.slot not in asked or (each.action == "rekey" and newest_keys.get(each.slot) != each.number):
            continue
        number, item = paper.find(each.slot)
        parts = {label: part for label, part, _ in item.labelled(number) if each.part in ("", part.name)}
        if parts and (text := _effect(each, paper.code, parts)):
            label = next(iter(parts)) if each.part else str(number)
            found.append(Erratum(each.number, each.action, each.slot, label, tuple(parts), text, each.reason))
    return found


def corrected_total(paper: Paper, log: Sequence[Correction]) -> Decimal:
    return paper_marks(Script(paper.code), paper, log).out_of if log else paper.points


def _effect(correction: Correction, code: str, parts: dict[str, Part]) -> str:
    """Empty if it has none on this paper."""
    match correction.action:
        case "void":
            return "void, so it counts for nobody"
        case "full":
            return "full marks for everybody"
        case "points" if correction.points is not None:
            return f"worth {plural(correction.points, 'mark')}"
        case "rekey":
            return f"the key is now {_listed([(label, _key(part)) for label, part in parts.items()], parts)}"
        case "accept" if code in correction.answers:
            return f"{correction.answers[code]} is accepted too"
        case "accept" if correction.diagnosis:
            answers = [
                (label, answer)
                for label, part in parts.items()
                for answer, diagnosis in wrong_answers(part)
                if correction.diagnosis in diagnosis
            ]
            return f"{_listed(answers, parts)} is accepted too" if answers else ""
        case "override" if correction.script and correction.script[0] == code:
            given, worth = (sum(column, Decimal(0)) for column in zip(*correction.shares.values()))
            return f"{correction.script[1] or 'this student'} gets {given.normalize():f} of {worth.normalize():f}"
    return ""


def _key(part: Part) -> str:
    return (
        f"{key_text(part)} (accept {part.accepted})"
        if isinstance(part, NumericPart) and part.accepted
        else key_text(part)
    )


def _listed(answers: Sequence[tuple[str, str]], parts: dict[str, Part]) -> str:
    return " and ".join(f"{answer} for {label}" if len(parts) > 1 else answer for label, answer in answers)
