"""The instructor's report on a marked quiz. It names no student."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from quizgen.export.pages.content import Medium, minus
from quizgen.export.pages.paper import masthead
from quizgen.export.pages.sheet import Sheet, shortened
from quizgen.export.results.plots import question_chart, score_histogram
from quizgen.marking.corrections import Correction
from quizgen.marking.statistics import QuestionFigures, Statistics
from quizgen.questions.blocks import Row
from quizgen.questions.numbers import plural
from quizgen.quizzes.quiz import Quiz

MISTAKES_SHOWN = 15
_WEAK, _HARD, _EASY = 0.15, 0.3, 0.95

_STYLE = """
html.report body { font-family: "Source Sans Pro", "Quizgen Serif", "Source Sans 3", "Segoe UI", Helvetica, sans-serif }
.report h2 { padding-top: .9em }
.headline { width: 100%; table-layout: fixed; text-align: center; border: solid #000; border-width: .7pt 0; margin-bottom: .6em }
.headline th { font-weight: normal; font-size: .85em; padding-top: .5em }
.headline td { font-size: 1.5em; font-weight: bold; padding-bottom: .25em }
.caution { border-left: 3pt solid #999; padding: .1em 0 .1em .6em; margin-bottom: .3em }
.flag { border-left-color: #000 }
.figures { width: 100%; border-bottom: .7pt solid #000; margin-bottom: .4em }
.figures th, .figures td { border-top: .4pt solid #999; padding: .16em .45em; text-align: left; vertical-align: top }
.figures th { border-top: .7pt solid #000 }
.figures tr { break-inside: avoid }
.figures .amount { text-align: right; white-space: nowrap }
.bar { display: inline-block; width: 4.5em; height: .65em; margin-left: .4em; border: .4pt solid #777; text-align: left }
.bar span { display: block; border-top: .65em solid #777 }
.report .row > div { margin: .15em 0 }
.legend { font-size: .85em; color: #333 }
"""


def report_page(quiz: Quiz, figures: Statistics, log: Sequence[Correction], medium: Medium) -> Sheet:
    absent = f", {figures.absent} absent" * bool(figures.absent)
    facts = f"Results of {plural(len(figures.scores), 'paper')}{absent}  ·  out of {figures.out_of:g}"
    plots = score_histogram(figures), question_chart(figures)
    body = [
        f"<div class=front>{masthead(quiz.form, facts)}</div>{_headline(figures)}",
        *(f"<p class=caution>{escape(caution)}</p>" for caution in figures.cautions),
        *_flags(figures, medium),
        medium.blocks([Row(plots)]),
        *_mistakes(figures, medium),
        *_questions(figures),
        *_reliability(figures),
        *_versions(figures),
    ]
    if log:
        rows = ([str(each.number), each.created[:10], escape(each.summary), escape(each.reason)] for each in log)
        body.append(f"<h2>Corrections</h2>{_table(['No.', 'Date', 'What', 'Why'], rows, {0, 1})}")
    title, code = f"Report: {quiz.form.title}", f"Quiz {quiz.code}"
    return Sheet(
        quiz.form,
        title,
        "".join(body),
        "REPORT · not for students",
        code,
        shortened(quiz.form.title),
        "key report",
        _STYLE,
    )


def _number(value: float | None, places: int = 1) -> str:
    return "–" if value is None else minus(f"{value:z.{places}f}")


def _share(value: float | None) -> str:
    return "–" if value is None else f"{value:.0%}<span class=bar><span style='width:{value:.0%}'></span></span>"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], amounts: set[int]) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}{align(at)}>{cell}</{tag}>' for at, cell in enumerate(cells))}</tr>"

    def align(at: int) -> str:
        return " class=amount" * (at in amounts)

    return f"<table class=figures><thead>{line(header, 'th')}</thead>{''.join(line(row, 'td') for row in rows)}</table>"


def _headline(figures: Statistics) -> str:
    shown = {
        "Mean": _number(figures.mean),
        "Median": _number(figures.median),
        "Standard deviation": _number(figures.deviation),
        "Lowest": f"{min(figures.scores):g}",
        "Highest": f"{max(figures.scores):g}",
        "Reliability": _number(figures.reliability, 2),
    }
    names, values = (
        "".join(f"<th>{name}</th>" for name in shown),
        "".join(f"<td>{value}</td>" for value in shown.values()),
    )
    return f"<table class=headline><tr>{names}</tr><tr>{values}</tr></table>"


def _flags(figures: Statistics, medium: Medium) -> Iterator[str]:
    for each in figures.questions:
        yield from (
            f"<p class='caution flag'><b>Question {each.number}.</b> {medium.inline(flag)}</p>" for flag in each.flags
        )
    if any(each.harder for each in figures.versions):
        yield f"<p class='caution flag'>{escape(figures.versions_verdict)}</p>"


def _mistakes(figures: Statistics, medium: Medium) -> Iterator[str]:
    yield "<h2>Most common mistakes</h2>"
    rows = [
        [_share(each.share), str(each.students), str(each.question), medium.inline(each.diagnosis)]
        for each in figures.mistakes[:MISTAKES_SHOWN]
    ]
    yield (
        _table(["Share of the class", "Students", "Question", "Mistake"], rows, {0, 1, 2})
        if rows
        else "<p>No answer matched a named mistake.</p>"
    )


def _remark(question: QuestionFigures) -> str:
    if question.facility is None or question.flags:
        return question.left_out or "<b>flagged</b>"
    if not _HARD <= question.facility <= _EASY:
        return "hard" if question.facility < _HARD else "very easy"
    return "weak" if question.discrimination is not None and question.discrimination < _WEAK else ""


def _questions(figures: Statistics) -> Iterator[str]:
    rows = (
        [
            str(each.number),
            escape(each.title),
            f"{each.out_of:g}",
            _share(each.facility),
            _number(each.discrimination, 2),
            "–" if each.blank is None else f"{each.blank:.0%}",
            _remark(each),
        ]
        for each in figures.questions
    )
    yield "<h2>Questions</h2>"
    yield _table(
        ["No.", "Question", "Marks", "Difficulty: earned", "Discrimination", "Empty", "Remark"], rows, {0, 2, 3, 4, 5}
    )
    yield (
        "<p class=legend>Difficulty is the share of a question's marks that the class earned, so a low one is hard. "
        f"Discrimination is its correlation with the score on the other questions; below {_WEAK} is weak. "
        "Questions are numbered as in the quiz, whatever their order on a shuffled paper.</p>"
    )


def _reliability(figures: Statistics) -> Iterator[str]:
    yield "<h2>Reliability</h2>"
    if figures.reliability is None:
        yield "<p>It cannot be told: there are too few papers or questions, or the scores do not differ.</p>"
        return
    verdict = (
        "high enough to grade by"
        if figures.reliability >= 0.7
        else "low, as it often is for a short quiz or one of mixed topics"
    )
    yield f"<p>Cronbach's alpha is {_number(figures.reliability, 2)}, which is {verdict}."
    if figures.error is not None:
        yield f" The standard error of one student's score is {figures.error:.1f} marks."
    yield "</p>"


def _versions(figures: Statistics) -> Iterator[str]:
    yield f"<h2>Versions</h2><p>{escape(figures.versions_verdict)}</p>"
    rows = [
        [
            str(each.version),
            each.code,
            str(each.students),
            _number(each.mean),
            minus(f"{each.gap:+z.1f}"),
            "&lt; 0.001" if each.p < 0.001 else f"{each.p:.3f}",
        ]
        for each in figures.versions
    ]
    if rows:
        yield _table(["Version", "Paper", "Students", "Mean", "Against the others", "p"], rows, {0, 2, 3, 4, 5})
