"""One paper's key, and the solutions handout of a worksheet."""

from collections.abc import Iterator
from html import escape
from string import ascii_uppercase as LETTERS

from quizgen.export.pages.content import Medium, minus
from quizgen.export.pages.paper import marks_text, masthead, question_label, question_text
from quizgen.export.pages.sheet import Sheet, shortened
from quizgen.questions.blocks import Matrix
from quizgen.questions.posed import ChoicePart, NumericPart, Part, WrittenPart, key_text, wrong_answers
from quizgen.quizzes.quiz import Item, Paper, Quiz

KEY_BANNER = "ANSWER KEY · not for students"


def key_sheet(quiz: Quiz, title: str, body: str, code: str, classes: str = "") -> Sheet:
    """Any page with answers on it says so at its head."""
    return Sheet(
        quiz.form,
        title=f"{title}: {quiz.form.title}",
        body=body,
        top_left=KEY_BANNER,
        top_right=code,
        bottom_left=shortened(quiz.form.title),
        classes=f"key {classes}",
    )


def key_page(quiz: Quiz, paper: Paper, medium: Medium) -> Sheet:
    student = f"{paper.student.name} {paper.student.id}" if paper.student else ""
    facts = [
        f"Answer key to paper {paper.code}",
        f"<bdi>{escape(student)}</bdi>" * bool(student),
        marks_text(paper.points, quiz.form),
    ]
    body = (
        f"<div class=front>{masthead(quiz.form, '  ·  '.join(filter(None, facts)))}"
        f"<p class=seed>Quiz {quiz.code}  ·  seed {escape(quiz.seed)}</p></div>"
        f"<h2>Answers</h2>{_answer_table(paper)}"
        f"<h2>Worked solutions</h2>{''.join(_solutions(quiz, paper, medium, marking=True))}"
    )
    return key_sheet(quiz, "Answer key", body, f"Paper {paper.code}")


def handout_page(quiz: Quiz, paper: Paper, medium: Medium) -> Sheet:
    """Fit for students: no seed, marks, accepted ranges or rubrics."""
    body = f"<div class=front>{masthead(quiz.form, 'Solutions')}</div>{''.join(_solutions(quiz, paper, medium, marking=False))}"
    code = f"{quiz.form.words['paper']} {paper.code}"
    return Sheet(
        quiz.form,
        f"Solutions: {quiz.form.title}",
        body,
        "Solutions",
        code,
        shortened(quiz.form.title),
        "key",
        tagged=True,
    )


def answer_line(part: Part) -> str:
    """The key in a few characters of HTML."""
    if isinstance(part, WrittenPart):
        return "see the rubric"
    return _spaced(part, key_text(part))


def _spaced(part: Part, answer: str) -> str:
    """Numbers get true minus signs, and a grid's cells room to be told apart."""
    answer = minus(answer) if isinstance(part, NumericPart) else answer
    return escape(answer.replace(" ", "\u2002") if part.kind == "grid" else answer)


def _accepted_note(part: Part) -> str:
    return f" <small>({minus(part.accepted)})</small>" if isinstance(part, NumericPart) and part.accepted else ""


def _answer_table(paper: Paper) -> str:
    """Set with tab stops: a real table would be a fifth of the key's cost."""
    rows = ["<p><b>No.\tMarks\tAnswer (accepted range)</b></p>"]
    for number, item in enumerate(paper.items, 1):
        answers = "\u2003 ".join(
            part_letter(label) + answer_line(part) + _accepted_note(part) for label, part, _ in item.labelled(0)
        )
        rows.append(f"<p>{number}\t{item.points}\t<b>{answers}</b></p>")
    return f"<div class=tabbed>{''.join(rows)}</div>"


def part_letter(label: str) -> str:
    """`(b) ` for the label `0b`, and nothing where the question has one part."""
    return f"({label[1:]})\u00a0" * (len(label) > 1)


def _solutions(quiz: Quiz, paper: Paper, medium: Medium, *, marking: bool) -> Iterator[str]:
    for number, item in enumerate(paper.items, 1):
        yield (
            f"<section class=solved>{question_label(quiz.form, number, None)}"
            f"{_reminder(item, medium, in_full=not marking)}"
            f"{worked_solution(item, medium, marking=marking)}{_wrong_answers(item, medium)}</section>"
        )


def _reminder(item: Item, medium: Medium, *, in_full: bool) -> str:
    """What was asked. A marker has the paper at hand, so above a worked solution the words alone will do."""
    question = item.variant.question
    words = [block for block in question.body if isinstance(block, str)]
    has_lists = any("\n" in text for text in words)
    if in_full or has_lists or not question.solution or any(part.kind == "written" for part in question.parts):
        return f"<div class=asked>{question_text(item, medium, marked=not in_full)}</div>"
    words += [
        part_letter(label) + part.prompt + f"\u00a0[{points}]" * (len(label) > 1)
        for label, part, points in item.labelled(0)
    ]
    return f"<p class=asked>{' '.join(map(medium.inline, words))}</p>"


def worked_solution(item: Item, medium: Medium, *, marking: bool) -> str:
    """The working and then the answers; for a marker also the accepted ranges and the rubric."""
    answers, notes = [], ""
    for label, part, _ in item.labelled(0):
        letter = part_letter(label)
        if isinstance(part, WrittenPart):
            notes += f"<p>{letter}<b>A model answer:</b>\u2002{medium.inline(part.key)}</p>"
            if marking:
                notes += "<p class=wrong>An equal share of the marks for each of:</p>"
                notes += "".join(f"<p class=wrong>☐ {medium.inline(line)}</p>" for line in part.rubric)
            continue
        shown = answer_line(part)
        if isinstance(part, NumericPart) and part.kind == "grid":
            shown = medium.cells(Matrix(tuple(tuple(f"{cell:f}" for cell in row) for row in part.rows(part.key))))
        if isinstance(part, ChoicePart) and part.kind == "choice" and item.variant.question.solution:
            shown += f"\u00a0({medium.inline(part.options[part.key[0]])})"
        answers.append(letter + shown + _accepted_note(part) * marking)
        if isinstance(part, ChoicePart):
            reasons = [(option, reason) for option, reason in zip(LETTERS, part.reasons) if reason]
            notes += "".join(
                f"<p class=reason>{letter}<b>{option}</b>\u2002{medium.inline(why)}</p>" for option, why in reasons
            )
    result = "<p class=result>Answer:\u2002" + "\u2003 ".join(answers) + "</p>" if answers else ""
    return medium.blocks(item.variant.question.solution) + notes + result


def _wrong_answers(item: Item, medium: Medium) -> str:
    """One line per cause, with what it gives in each part."""
    by_cause: dict[str, list[str]] = {}
    for label, part, _ in item.labelled(0):
        for answer, diagnosis in wrong_answers(part):
            shown = _spaced(part, answer)
            by_cause.setdefault(diagnosis, []).append(part_letter(label) + shown)
    lines = "\n".join(f"{', '.join(answers)}:\u2002{medium.inline(cause)}" for cause, answers in by_cause.items())
    return f"<p class='wrong causes'><b>Common wrong answers</b>\n{lines}</p>" if lines else ""
