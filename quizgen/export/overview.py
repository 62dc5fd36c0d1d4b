"""A stored quiz in a terminal: what it asks, and its keys."""

from quizgen.export.formats.json import person
from quizgen.export.text import columns, key_table, paper_title, question_text, solution_text
from quizgen.questions.numbers import plural
from quizgen.quizzes.quiz import Quiz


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


def key_text(quiz: Quiz, *, solutions: bool) -> str:
    sections = [f"Key to {_title(quiz)}"]
    for paper in quiz.papers:
        sections.append(key_table(paper))
        for number, item in enumerate(paper.items if solutions else (), 1):
            sections += [
                f"Question {number}",
                question_text(item.variant.question),
                solution_text(item.variant.question),
            ]
    return "\n\n".join(sections)
