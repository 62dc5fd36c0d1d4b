"""A stored quiz as plain text: what it asks, its keys, and their corrections."""

from collections.abc import Sequence

from msgspec.structs import asdict

from quizgen.export.formats.json import describe, person
from quizgen.export.text import answer_text, columns, paper_title, question_text, solution_text
from quizgen.marking.corrections import Correction
from quizgen.marking.errata import corrected_total, errata
from quizgen.questions.numbers import plural
from quizgen.quizzes.quiz import Paper, Quiz


def overview(quiz: Quiz) -> dict[str, object]:
    """The slots and the papers, with no answer and no seed."""
    return {
        "code": quiz.code,
        "title": quiz.form.title,
        "kind": quiz.kind,
        "created": quiz.created,
        "slots": [
            {
                "number": number,
                "template": slot.template,
                "difficulty": slot.difficulty,
                "style": slot.style,
                "points": slot.points,
            }
            for number, slot in enumerate(quiz.slots, 1)
        ],
        "papers": [
            {"code": paper.code, "version": paper.version, "student": person(paper.student)} for paper in quiz.papers
        ],
    }


def _title(quiz: Quiz) -> str:
    return f"{quiz.form.title} ({quiz.kind} {quiz.code}, made {quiz.created[:10]})"


def overview_text(quiz: Quiz) -> str:
    """The questions themselves where there is one paper; otherwise the slots and the papers."""
    if len(quiz.papers) == 1:
        questions = [
            f"{number}. {item.variant.template}, {plural(item.points, 'mark')}\n{question_text(item.variant.question)}"
            for number, item in enumerate(quiz.papers[0].items, 1)
        ]
        return "\n\n".join([f"{_title(quiz)}\n{paper_title(quiz.papers[0])}", *questions])
    slots = [
        (f"{number}.", slot.template, slot.difficulty, slot.style, plural(slot.points, "mark"))
        for number, slot in enumerate(quiz.slots, 1)
    ]
    return "\n\n".join([_title(quiz), columns(slots), "\n".join(map(paper_title, quiz.papers))])


def key_data(quiz: Quiz, log: Sequence[Correction]) -> dict[str, object]:
    """What `--format json` writes, and for each paper that has corrections, those and its total with them."""
    corrected = [
        {"paper": paper.code, "out_of": corrected_total(paper, log), "corrections": list(map(asdict, found))}
        for paper in quiz.papers
        if (found := errata(paper, log))
    ]
    return describe(quiz) | ({"corrected": corrected} if corrected else {})


def key_text(quiz: Quiz, log: Sequence[Correction], *, solutions: bool) -> str:
    sections = [f"Key to {_title(quiz)}"]
    for paper in quiz.papers:
        sections.append(_key_table(paper, log))
        for number, item in enumerate(paper.items if solutions else (), 1):
            sections += [
                f"Question {number}",
                question_text(item.variant.question),
                solution_text(item.variant.question),
            ]
    return "\n\n".join(sections)


def _key_table(paper: Paper, log: Sequence[Correction]) -> str:
    found = errata(paper, log)
    rows = [
        (
            label,
            f"[{points}]",
            answer_text(part) + "".join(f"  * see correction {each.number}" for each in found if label in each.parts),
        )
        for number, item in enumerate(paper.items, 1)
        for label, part, points in item.labelled(number)
    ]
    return "\n".join([_corrected_title(paper, log), columns(rows), *_errata_lines(paper, log)])


def corrections_text(quiz: Quiz, log: Sequence[Correction]) -> str:
    """To go beside the printed keys."""
    sections = [
        "\n".join([_corrected_title(paper, log), *lines])
        for paper in quiz.papers
        if (lines := _errata_lines(paper, log))
    ]
    lead = "These hold in place of the printed keys. Questions are numbered as on each paper."
    return "\n\n".join([f"Corrections to {_title(quiz)}", lead if sections else "None applies.", *sections]) + "\n"


def _corrected_title(paper: Paper, log: Sequence[Correction]) -> str:
    total = corrected_total(paper, log)
    return paper_title(paper) + f" as printed, {total} as corrected" * (total != paper.points)


def _errata_lines(paper: Paper, log: Sequence[Correction]) -> list[str]:
    return [
        f"  * Correction {each.number}, question {each.label}: {each.text}. Reason: {each.reason}"
        for each in errata(paper, log)
    ]
