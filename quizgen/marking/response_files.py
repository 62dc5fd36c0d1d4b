"""A filled-in responses sheet: a row per paper, and a column per part as it is labelled on that paper."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from quizgen.marking.answers import LONGEST_ANSWER, is_award
from quizgen.marking.merging import Place, Submission, places
from quizgen.marking.scripts import Entry
from quizgen.marking.tidying import tidied
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Student
from quizgen.quizzes.rosters import LONGEST_FIELD, field_of
from quizgen.quizzes.spreadsheets import Row, Table, column_name, heading_key, read_table

_PAPER = ("paper", "papercode", "code")
_LABEL = re.compile(r"(?:question|q)?[ ._]*0*([1-9]\d{0,3})(?:\.0)?[ ._(-]*([a-z]?)\)?[.:]?")
_MOST_FAULTS_LISTED = 10


def read_label(text: str) -> str | None:
    """3b, from `3b`, `Q3 (b)` or `3.B`."""
    found = _LABEL.fullmatch(tidied(text[:40]).lower())
    return found[1] + found[2] if found else None


def read_response_table(content: bytes, name: str) -> Table:
    # An answer can look like a label, so the heading "paper" outweighs any number of labels.
    return read_table(content, name, lambda cell: 100_000 if heading_key(cell) in _PAPER else bool(read_label(cell)))


@dataclass(frozen=True)
class _Columns:
    paper: int
    name: int | None
    id: int | None
    labels: dict[str, int]


def submissions(table: Table, name: str, papers: Mapping[str, Paper]) -> tuple[list[Submission], list[str]]:
    """What the rows say of these papers, and notices. Every row at fault is named in one error."""
    notices, faults = list(table.notices), list[str]()
    columns = _columns(table, name, notices)
    found: dict[tuple[str, str], Submission] = {}
    for row in table.rows:
        first = row.cells[columns.paper]
        answered = any(row.cells[index] for index in columns.labels.values())
        if heading_key(first) in _PAPER or (not answered and not 6 <= len(heading_key(first)) <= 9):
            notices += [f"{name}, row {row.number} was left out: it holds no paper's answers."] * bool(first)
            continue
        try:
            submission = _submission(row, columns, name, papers, notices)
            earlier = found.setdefault(submission.new_script().key, submission)
            if earlier is not submission:
                shared = "" if submission.paper.student else " If students share a version, give each row a name or id."
                raise QuizgenError(f"paper {submission.paper.code} is also in row {earlier.row}.{shared}")
        except QuizgenError as fault:
            faults.append(f"{name}, row {row.number}: {fault}")
    if faults:
        more = len(faults) - _MOST_FAULTS_LISTED
        raise QuizgenError(
            "\n".join([*faults[:_MOST_FAULTS_LISTED], *[f"And {more} more rows."] * (more > 0), "Nothing was stored."])
        )
    if not any(each.entries or each.absent for each in found.values()):
        notices.append(f"{name} holds no answers.")
    return list(found.values()), notices


def _columns(table: Table, name: str, notices: list[str]) -> _Columns:
    headings = table.header.cells if table.header else ()
    found: dict[str, int] = {}
    ignored = []
    for index, heading in enumerate(headings):
        person = {"name": "name", "id": "id", "student_id": "id"}.get(field_of(heading) or "")
        role = "paper" if heading_key(heading) in _PAPER else person or read_label(heading)
        if role is None:
            ignored += [f"'{heading[:40]}' ({column_name(index)})"] * any(row.cells[index] for row in table.rows)
        elif found.setdefault(role, index) != index:
            both = f"{column_name(found[role])} and {column_name(index)}"
            raise QuizgenError(f"{name}: the columns {both} are both '{role}'. Delete or rename one of them.")
    if "paper" not in found:
        raise QuizgenError(
            f"{name} has no column 'paper' for the papers' codes. 'quizgen responses' writes a sheet to fill in."
        )
    columns = _Columns(found.pop("paper"), found.pop("name", None), found.pop("id", None), found)
    if not columns.labels:
        raise QuizgenError(f"{name} has no column for any part. Head them as on the paper: 1, 2a, 2b.")
    if ignored:
        notices.append(f"{name}: these columns are no part's label, and were not read: {', '.join(ignored)}.")
    if beyond := [row.number for row in table.rows if len(row.cells) > len(headings)]:
        notices.append(f"{name}, row {beyond[0]}: cells to the right of the last heading were not read.")
    return columns


def _submission(
    row: Row, columns: _Columns, source: str, papers: Mapping[str, Paper], notices: list[str]
) -> Submission:
    if not row.cells[columns.paper]:
        raise QuizgenError("it has answers and no paper code.")
    code = read_code(row.cells[columns.paper])
    if code not in papers:
        raise QuizgenError(f"this quiz has no paper {code}. The code is at the top right of each page.")
    paper = papers[code]
    name, id = ("" if index is None else " ".join(row.cells[index].split()) for index in (columns.name, columns.id))
    if max(len(name), len(id)) > LONGEST_FIELD:
        raise QuizgenError(f"a name or id may have at most {LONGEST_FIELD} characters.")
    # A spreadsheet drops the zeros in front of an id.
    if paper.student and paper.student.id and id and id.lstrip("0").removesuffix(".0") != paper.student.id.lstrip("0"):
        notices.append(
            f"{source}, row {row.number} has the id {id}, but paper {code} is {paper.student.name}'s, who gets its marks."
        )
    student = Student(name or id, id, {"student_id": id} if id else {}) if name or id else None
    submission = Submission(paper, source, student, row=row.number)
    on_paper = places(paper)
    for label, index in columns.labels.items():
        text = str(row.cells[index])
        if text.lower() == "absent":
            submission.absent = True
        elif text and (label in on_paper or text != "-"):
            place = find_place(on_paper, label, code)
            submission.entries.append(
                (place, Entry(within_limit(text, label), source, row.number, is_award(place.part, text)))
            )
    if submission.absent and submission.entries:
        raise QuizgenError("it says 'absent' and has answers too. Type - for an answer that was left empty.")
    return submission


def find_place(on_paper: Mapping[str, Place], label: str, code: str) -> Place:
    if place := on_paper.get(label) or on_paper.get(read_label(label) or ""):
        return place
    number = re.sub(r"\D", "", label)
    near = [each for each in on_paper if re.sub(r"\D", "", each) == number]
    hint = f"It has {', '.join(near)}." if near else f"Its last is {list(on_paper)[-1]}."
    raise QuizgenError(f"paper {code} has no part '{label[:20]}'. {hint}")


def within_limit(text: str, label: str) -> str:
    if len(text) > LONGEST_ANSWER:
        raise QuizgenError(f"the answer to {label} has more than {LONGEST_ANSWER:,} characters, which is the limit.")
    return text
