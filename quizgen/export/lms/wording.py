"""The text of a question, and the feedback that follows it."""

from collections.abc import Callable, Iterator
from string import ascii_uppercase as LETTERS
from typing import Any

from quizgen.export.lms.fields import NO_MORE, lettered
from quizgen.export.lms.pools import Asked, Entry
from quizgen.export.lms.writer import Writer
from quizgen.questions.posed import ChoicePart, NumericPart, Part, SequencePart, WrittenPart, asked

DECIMALS = "<p><small>Type numbers in decimal, with a point: no commas and no fractions.</small></p>"


def stem(entry: Entry, writer: Writer, area: Callable[[Asked], str] = lambda _: "") -> str:
    """`area` gives the HTML in which a marked part is answered."""
    html = writer.blocks(entry.body)
    if not entry.parts[0].points:
        html += (
            f"<p><strong>Answer only part ({entry.parts[-1].letter}).</strong> What comes before it is not marked.</p>"
        )
    for each in entry.parts:
        lead, _, more = asked(each.part).partition("\n\n")
        label = f"({each.letter}) " if each.letter and len(entry.parts) > 1 else ""
        html += f"<p>{label}{writer.inline(lead)}</p>{writer.paragraphs(more)}"
        html += area(each) if each.points else _offered(each.part, writer)
    return html


def _offered(part: Part, writer: Writer) -> str:
    if isinstance(part, ChoicePart):
        return lettered(LETTERS, part.options, writer)
    if isinstance(part, SequencePart) and part.listed:
        numbers = [str(number) for number in range(1, len(part.stems) + 1)]
        return lettered([*numbers, *LETTERS], [*part.stems, *part.items], writer)
    return ""


def feedback(entry: Entry, writer: Writer, *, diagnosed: tuple[type[Part], ...] = ()) -> str:
    """The key, the worked solution, and the named mistakes that the format cannot attach to the answers themselves.

    It can for a single choice, and for the kinds of part that are `diagnosed`.
    """
    keys, mistakes = "", ""
    for each in entry.marked:
        part, label = each.part, f" ({each.letter})" if each.letter else ""
        keys += f"<p><strong>Answer{label}:</strong> {_key(part, writer)}</p>{_listed(_reasons(part, writer))}"
        if part.kind != "written" and part.kind != "choice" and not isinstance(part, diagnosed):
            for mistake in part.mistakes:
                answer = _answer(part, mistake.answer, writer)
                mistakes += f"<li>{label.lstrip()} {answer}: {writer.inline(mistake.diagnosis)}</li>"
    wrong = f"<p><strong>Common wrong answers</strong></p><ul>{mistakes}</ul>" if mistakes else ""
    return keys + writer.blocks(entry.solution) + wrong


def _key(part: Part, writer: Writer) -> str:
    if isinstance(part, WrittenPart):
        return writer.inline(part.key)
    accepted = part.accepted.replace("-", "−") if isinstance(part, NumericPart) else ""
    if isinstance(part, NumericPart) and len(set(part.tolerance)) > 1:
        accepted = f"± {_answer(part, part.tolerance, writer)}"
    return _answer(part, part.key, writer) + (f" (accepted: {accepted})" if accepted else "")


def _answer(part: NumericPart | ChoicePart | SequencePart, answer: Any, writer: Writer) -> str:
    """In words and not by letter, since an LMS may shuffle the options."""
    if isinstance(part, NumericPart):
        return (
            writer.grid(part.rows([f"{cell:f}" for cell in answer])) if part.kind == "grid" else part.markdown(answer)
        )
    if isinstance(part, ChoicePart):
        return "; ".join(writer.inline(part.options[index]) for index in answer)
    items = [writer.inline(part.items[index]) for index in answer if part.items[index] != NO_MORE]
    if part.stems:
        return "".join(f"<br/>{writer.inline(left)} → {item}" for left, item in zip(part.stems, items))
    return " → ".join(items)


def _reasons(part: Part, writer: Writer) -> Iterator[str]:
    if isinstance(part, WrittenPart):
        yield from (f"Rubric: {writer.inline(line)}" for line in part.rubric)
    elif isinstance(part, ChoicePart):
        for option, reason in zip(part.options, part.reasons):
            if reason:
                yield f"<em>{writer.inline(option)}</em> " * (part.kind == "choices") + writer.inline(reason)


def _listed(lines: Iterator[str]) -> str:
    items = "".join([f"<li>{line}</li>" for line in lines])
    return f"<ul>{items}</ul>" if items else ""
