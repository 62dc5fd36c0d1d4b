"""Questions and keys as plain text, for a terminal and for formats that take no markup."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from html import escape, unescape
from string import ascii_uppercase as LETTERS

from quizgen.export.markup import inline
from quizgen.questions.blocks import Block, Figure, Matrix, Row, Table
from quizgen.questions.numbers import plural
from quizgen.questions.posed import ChoicePart, NumericPart, Part, Posed, SequencePart, asked, key_text, wrong_answers
from quizgen.quizzes.quiz import Paper

WIDTH = 100


def plain_text(markdown: str) -> str:
    def formula(latex: str, display: bool) -> str:
        from quizgen.export.maths import plain

        return escape(plain(latex))

    return unescape(re.sub(r"<[^>]+>", "", inline(markdown, formula)))


def columns(rows: Iterable[Sequence[str]], align: str = "<", indent: str = "  ") -> str:
    cells = list(rows)
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join(
        (indent + "  ".join(f"{cell:{align}{width}}" for cell, width in zip(row, widths))).rstrip() for row in cells
    )


def _wrapped(text: str, lead: str = "") -> str:
    lines = text.splitlines() or [""]
    hanging = " " * len(lead)
    return "\n".join(
        textwrap.fill(line, WIDTH, initial_indent=hanging if index else lead, subsequent_indent=hanging)
        for index, line in enumerate(lines)
    )


def block_text(block: Block) -> str:
    match block:
        case str():
            return _wrapped(plain_text(block))
        case Matrix():
            title = " ".join(filter(None, [plain_text(block.caption), block.name and plain_text(f"${block.name} =$")]))
            return f"{title}\n{columns(block.rows, '>')}".lstrip("\n")
        case Table():
            rows = [[plain_text(cell) for cell in row] for row in (block.header, *block.rows) if row]
            return f"{plain_text(block.caption)}\n{columns(rows)}".lstrip("\n")
        case Figure():
            return _wrapped(f"[Figure{f' {plain_text(block.caption)}' * bool(block.caption)}: {block.alt}]")
        case Row():
            return "\n\n".join(map(block_text, block.blocks))


def _part_text(label: str, part: Part) -> str:
    lines = [_wrapped(plain_text(asked(part)), label)]
    if isinstance(part, SequencePart):
        lines += [_wrapped(plain_text(stem), f"    {number}. ") for number, stem in enumerate(part.stems, 1)]
    options = (
        part.options
        if isinstance(part, ChoicePart)
        else part.items
        if isinstance(part, SequencePart) and part.listed
        else ()
    )
    return "\n".join(lines + [_wrapped(plain_text(text), f"    {letter}. ") for letter, text in zip(LETTERS, options)])


def _labels(question: Posed) -> list[str]:
    return [f"({letter.lower()}) " * (len(question.parts) > 1) for letter in LETTERS[: len(question.parts)]]


def question_text(question: Posed) -> str:
    parts = "\n".join(map(_part_text, _labels(question), question.parts))
    return "\n\n".join([*map(block_text, question.body), parts])


def solution_text(question: Posed) -> str:
    labelled = list(zip(_labels(question), question.parts))
    sections = ["Answer", "\n".join(_wrapped(answer_text(part), f"  {label}") for label, part in labelled)]
    reasons = [
        _wrapped(plain_text(reason), f"  {label}{letter}: ")
        for label, part in labelled
        if isinstance(part, ChoicePart)
        for letter, reason in zip(LETTERS, part.reasons)
        if reason
    ]
    if question.solution or reasons:
        sections += ["Solution", *map(block_text, question.solution), *["\n".join(reasons)] * bool(reasons)]
    wrong = [
        _wrapped(f"{answer}: {plain_text(diagnosis)}", f"  {label}")
        for label, part in labelled
        for answer, diagnosis in wrong_answers(part)
    ]
    return "\n\n".join(sections + ["Common wrong answers", "\n".join(wrong)] * bool(wrong))


def answer_text(part: Part) -> str:
    accepted = part.accepted if isinstance(part, NumericPart) else ""
    key = plain_text(key_text(part)) if part.kind == "written" else key_text(part)
    return f"{key}  (accept {accepted})" if accepted else key


def paper_title(paper: Paper) -> str:
    student = f", {paper.student.name} {paper.student.id}".rstrip() if paper.student else ""
    replaced = f" (replaced by {paper.replaced_by})" if paper.replaced_by else ""
    return f"Paper {paper.code}{replaced}, version {paper.version}{student}, {plural(paper.points, 'mark')}"
