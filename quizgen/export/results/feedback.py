"""One student's answers and marks, with the worked solutions for their own numbers."""

from html import escape

from quizgen.export.pages.content import Medium, minus
from quizgen.export.pages.key import worked_solution
from quizgen.export.pages.paper import masthead, question_text
from quizgen.export.pages.sheet import Sheet, shortened
from quizgen.marking.marks import PaperMarks, PartMark, QuestionMark, Status
from quizgen.questions.numbers import plural
from quizgen.questions.posed import NumericPart
from quizgen.quizzes.quiz import Quiz

_NOT_YET = "Not marked yet."
VERDICTS: dict[Status, str] = {
    "right": "Right.",
    "partial": "Partly right.",
    "wrong": "Wrong.",
    "followed": "Follow-through.",
    "blank": "No answer.",
    "unreadable": _NOT_YET,
    "referred": _NOT_YET,
    "written": _NOT_YET,
    "awarded": "Marked by hand.",
    "accepted": "Accepted as right.",
    "given": "Everybody gets these marks.",
    "overridden": "Marked by your instructor.",
    "void": "Withdrawn: it does not count.",
}
_STYLE = """
html.feedback.large { font-size: 18pt }
.total { text-align: center; font-size: 1.3em; padding-bottom: .5em }
.total, .given { font-family: "Source Sans Pro", "Quizgen Serif", "Source Sans 3", "Segoe UI", Helvetica, sans-serif }
.given { width: 100%; table-layout: fixed; margin: .1em 0 .5em; background: #eee; break-inside: avoid }
.given th, .given td { padding: .15em .45em; text-align: left; vertical-align: top }
.given th { font-size: .82em; font-weight: normal }
.given .letter { width: 1.9em }
.given .typed { width: 27%; white-space: pre-wrap }
.given.prose .typed { width: 58% }
.given .earned { width: 5.6em; text-align: right; white-space: nowrap }
.large .given { width: 27em; margin-left: -4.2em; break-inside: auto }
.large .given tr { break-inside: avoid }
.large .given tr:first-child { break-after: avoid }
.large .given.prose .typed { width: 40% }
"""


def feedback_page(quiz: Quiz, marks: PaperMarks, medium: Medium) -> Sheet:
    """Fit for its student: no seed, rubric, reason for a correction, or anything about another student."""
    form, student = quiz.form, marks.student
    person = f"{student.name}  {student.id * (student.id != student.name)}".strip() if student else ""
    so_far = f" so far, with {plural(marks.waiting, 'answer')} still to be marked" * bool(marks.waiting)
    body = (
        f"<div class=front>{masthead(form, 'Feedback' + f' for <bdi>{escape(person)}</bdi>' * bool(person))}</div>"
        f"<p class=total><b>{marks.score} of {marks.out_of}</b>{so_far}</p>"
        + "".join(_question(question, medium) for question in marks.questions)
    )
    return Sheet(
        form,
        title=f"Feedback: {form.title} ({marks.code})",
        body=body,
        top_left="Feedback",
        top_right=f"{form.words['paper']} {marks.code}",
        bottom_left=shortened(person or form.title, 64),
        classes="key feedback" + " large" * bool(student and student.large_print),
        style=_STYLE,
        tagged=True,
    )


def _question(question: QuestionMark, medium: Medium) -> str:
    several = len(question.parts) > 1
    prose = " prose" * any(part.part.kind == "written" and part.answer for part in question.parts)
    head = f"<tr>{'<th class=letter>Part</th>' * several}<th class=typed>Your answer</th><th>Result</th><th class=earned>Marks</th></tr>"
    rows = "".join(_part(part, several, medium) for part in question.parts)
    # The solution of a void question may be the very thing that was wrong with it.
    solution = worked_solution(question.item, medium, marking=False) if question.out_of else ""
    return (
        f"<section class=solved><h2 class=number>{question.number}.</h2>"
        f"<p class=worth>{'?' if question.waiting else question.points} of {question.out_of}</p>"
        f"<div class=asked>{question_text(question.item, medium, marked=False)}</div>"
        f"<table class='given{prose}'>{head}{rows}</table>{solution}</section>"
    )


def _part(mark: PartMark, lettered: bool, medium: Medium) -> str:
    why = " Or: ".join(map(medium.inline, mark.diagnoses))
    if mark.status == "followed":
        leads_to = minus(mark.note) if isinstance(mark.part, NumericPart) else mark.note
        why = f"Your own earlier answer leads to {escape(leads_to)}, so you were marked against that."
    answer = mark.answer or ("(on your paper)" if mark.status in ("awarded", "written") else "")
    return (
        f"<tr>{f'<td>({mark.label[-1]})</td>' * lettered}<td class=typed><bdi>{escape(answer)}</bdi></td>"
        f"<td><b>{VERDICTS[mark.status]}</b> {why}</td>"
        f"<td class=earned>{'?' if mark.waiting else mark.points} of {mark.out_of}</td></tr>"
    )
