"""Adding new entries to the stored scripts. An entry that disagrees is set beside the stored one, not in its place."""

from dataclasses import dataclass, field
from decimal import Decimal

from msgspec.structs import replace

from quizgen.marking.answers import left_empty, read_answer, read_award
from quizgen.marking.arithmetic import Unreadable
from quizgen.marking.scripts import NO_RESPONSE, Answered, Entry, Response, Script
from quizgen.questions.posed import Part, WrittenPart
from quizgen.quizzes.quiz import Paper, Student

_UNREADABLE = object()


@dataclass(frozen=True, slots=True)
class Place:
    """Where a printed label leads. `index` counts the question's parts."""

    slot: str
    index: int
    part: Part
    points: Decimal


def places(paper: Paper) -> dict[str, Place]:
    return {
        label: Place(item.slot, index, part, points)
        for number, item in enumerate(paper.items, 1)
        for index, (label, part, points) in enumerate(item.labelled(number))
    }


@dataclass
class Submission:
    """What one source says of one script. An entry without text takes an earlier one back."""

    paper: Paper
    source: str
    student: Student | None = None
    entries: list[tuple[Place, Entry]] = field(default_factory=list)
    absent: bool = False
    row: int = 0
    notices: list[str] = field(default_factory=list)

    @property
    def origin(self) -> str:
        return Entry("", self.source, self.row).origin

    def new_script(self) -> Script:
        return Script(self.paper.code, None if self.paper.student else self.student)


def merge(script: Script, submission: Submission, *, overwrite: bool) -> int:
    """Change the script, and count the parts that changed.

    A file never overwrites unasked, since two assistants' files may have one name. Any other source may change its mind.
    """
    if submission.row:
        for question in script.questions.values():
            for name, old in question.parts.items():
                if old.rivals:
                    question.parts[name] = _without_rival(old, submission.source)
    changed, outdated = 0, []
    for place, entry in submission.entries:
        question = script.questions.get(place.slot) or script.questions.setdefault(place.slot, Answered())
        old = question.parts.get(place.part.name, NO_RESPONSE)
        outcomes = {judged[place.index].outcome for judged in question.judged.values()}
        new = _merged(old, entry, place, overwrite, waiting=bool(outcomes & {"unreadable", "referred"}))
        question.parts[place.part.name] = new
        new_answer, new_award = _text(new.answer) != _text(old.answer), _text(new.award) != _text(old.award)
        changed += new_answer or new_award
        if new_answer or (new_award and "unreadable" in outcomes):
            outdated.append(question)
    for question in outdated:  # only now, since each entry is weighed by how the stored ones were judged
        question.judged.clear()
    return changed


def _text(entry: Entry | None) -> str:
    return entry.text if entry else ""


def _without_rival(response: Response, source: str) -> Response:
    return replace(response, rivals=tuple(rival for rival in response.rivals if rival.source != source))


def _merged(old: Response, new: Entry, place: Place, overwrite: bool, *, waiting: bool) -> Response:
    if old is NO_RESPONSE and new.text:
        return Response(award=new) if new.award else Response(new)
    old = replace(old, rivals=()) if overwrite else _without_rival(old, new.source)
    layer, stored = ("award", old.award) if new.award else ("answer", old.answer)
    written = isinstance(place.part, WrittenPart)

    def gives_way(entry: Entry) -> bool:
        return overwrite or (entry.source == new.source and not new.row) or _meaning(entry, place) is _UNREADABLE

    if not new.text:
        return replace(old, **{layer: None}) if stored and (overwrite or stored.source == new.source) else old
    if stored and _agree(stored, new, place):
        if overwrite and not (new.award or written) and old.award and old.award.source == new.source:
            old = replace(old, award=None)
        return replace(old, **{layer: new}) if stored.source == new.source else old
    against = [stored]
    if not written and not new.award:
        against.append(old.award)
    elif not written and new.row and not waiting and not stored:
        against.append(old.answer)
    if not all(gives_way(entry) for entry in against if entry):
        return replace(old, rivals=(*old.rivals, new))
    if new.award:
        return replace(old, award=new)
    return replace(old, answer=new, award=old.award if written else None)


def _agree(one: Entry, other: Entry, place: Place) -> bool:
    return one.text == other.text or _UNREADABLE is not _meaning(one, place) == _meaning(other, place)


def _meaning(entry: Entry, place: Place) -> object:
    """The same for 0.5 and 1/2."""
    try:
        if entry.award:
            return read_award(entry.text, place.points)
        if left_empty(entry.text):
            return None
        return entry.text.split() if isinstance(place.part, WrittenPart) else read_answer(place.part, entry.text)
    except Unreadable:
        return _UNREADABLE
