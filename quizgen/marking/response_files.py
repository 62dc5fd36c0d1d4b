"""A filled-in responses sheet: a row per paper, and a column per part as it is labelled on that paper."""

from collections import defaultdict
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass

from quizgen.marking.answers import is_award, within_limit
from quizgen.marking.labels import find_place, read_label
from quizgen.marking.merging import Submission, places
from quizgen.marking.scripts import Entry, Key
from quizgen.questions.errors import QuizgenError
from quizgen.questions.posed import Part
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Student
from quizgen.quizzes.rosters import LONGEST_FIELD, field_of, printable
from quizgen.quizzes.spreadsheets import Row, Table, cell_text, column_name, heading_key, read_table

_PAPER = ("paper", "papercode", "code")
_ABSENT = "absent"
_MOST_FAULTS_LISTED = 10


@dataclass(frozen=True)
class _Columns:
    paper: int
    name: int | None
    id: int | None
    labels: dict[str, int]


@dataclass(frozen=True)
class ResponseFile:
    """`rows` are those that are about a paper. `name` is what messages call the file."""

    name: str
    columns: _Columns
    rows: list[Row]
    notices: list[str]


def read_response_file(content: bytes, name: str) -> ResponseFile:
    # An answer can look like a label, so the heading "paper" outweighs any number of labels.
    table = read_table(content, name, lambda cell: 100_000 if heading_key(cell) in _PAPER else bool(read_label(cell)))
    rows, notices, empty = [], list(table.notices), True
    columns = _columns(table, name, notices)
    for row in table.rows:
        first = heading_key(row.cells[columns.paper])
        answered = any(row.cells[index] for index in columns.labels.values())
        if first not in _PAPER and (answered or 6 <= len(first) <= 9):  # about as long as a code
            rows.append(row)
            empty = empty and not answered
        elif row.cells[columns.paper]:
            notices.append(f"{name}, row {row.number} was left out: it holds no paper's answers.")
    if empty:
        notices.append(f"{name} holds no answers.")
    return ResponseFile(name, columns, rows, notices)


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


def read_row(file: ResponseFile, row: Row, papers: Mapping[str, Paper]) -> Submission:
    """An error gives the cause alone, for `refuse_faults` to list."""
    columns = file.columns
    if not row.cells[columns.paper]:
        raise QuizgenError("it has answers and no paper code.")
    code = read_code(row.cells[columns.paper])
    if (paper := papers.get(code)) is None:
        raise QuizgenError(f"this quiz has no paper {code}. The code is at the top right of each page.")
    name, id = ("" if index is None else printable(row.cells[index]) for index in (columns.name, columns.id))
    if max(len(name), len(id)) > LONGEST_FIELD:
        raise QuizgenError(f"a name or id may have at most {LONGEST_FIELD} characters.")
    student = Student(name or id, id, {"student_id": id} if id else {}) if name or id else None
    submission = Submission(paper, file.name, student, row=row.number)
    # A spreadsheet drops the zeros in front of an id.
    if paper.student and paper.student.id and id and id.lstrip("0").removesuffix(".0") != paper.student.id.lstrip("0"):
        submission.notices.append(
            f"{submission.origin} has the id {id}, but paper {code} is {paper.student.name}'s, who gets its marks."
        )
    on_paper = places(paper)
    for label, index in columns.labels.items():
        cell = str(row.cells[index])
        if cell.lower() == _ABSENT:
            submission.absent = True
        elif cell and (label in on_paper or cell != "-"):
            place = find_place(on_paper, label, code)
            text = within_limit(_unquoted(place.part, cell), label)
            submission.entries.append((place, Entry(text, file.name, row.number, is_award(place.part, cell))))
    if submission.absent and submission.entries:
        raise QuizgenError("it says 'absent' and has answers too. Type - for an answer that was left empty.")
    return submission


def cell_for(part: Part, entry: Entry) -> str:
    """What `read_row` reads as this entry. The quotes keep a student who types `3 pts` online from getting them."""
    return f"“{entry.text}”" if not entry.award and _is_a_markers(part, entry.text) else entry.text


def _unquoted(part: Part, cell: str) -> str:
    return cell[1:-1] if cell[0] + cell[-1] == "“”" and _is_a_markers(part, cell[1:-1]) else cell


def _is_a_markers(part: Part, text: str) -> bool:
    text = cell_text(text)
    return text.lower() == _ABSENT or is_award(part, text)


def strangers(file: ResponseFile, papers: Container[str]) -> dict[int, str]:
    """The valid codes that are none of these papers, by their rows."""
    found = {}
    for row in file.rows:
        with suppress(QuizgenError):
            if (code := read_code(row.cells[file.columns.paper])) not in papers:
                found[row.number] = code
    return found


def refuse_other_quizzes(file: ResponseFile, unknown: Mapping[int, str], owners: Mapping[str, tuple[str, str]]) -> None:
    """`unknown` are the file's `strangers`, and `owners` has the code and title of the quiz that each belongs to."""
    by_quiz, faults = defaultdict(list), []
    for row, code in unknown.items():
        if code in owners:
            by_quiz[owners[code]].append(str(row))
    for (code, title), rows in by_quiz.items():
        if len(rows) == len(file.rows):
            way_out = f"Mark it with: quizgen mark {code} {file.name}"
            faults.append(f"{file.name} belongs to another quiz, {title} ({code}). {way_out}")
        else:
            more = f" and {len(rows) - _MOST_FAULTS_LISTED} more" * (len(rows) > _MOST_FAULTS_LISTED)
            where = f"row{'s' * (len(rows) > 1)} {', '.join(rows[:_MOST_FAULTS_LISTED])}{more}"
            faults.append(f"{file.name}, {where}: the paper belongs to another quiz, {title} ({code}).")
    if not faults and len(unknown) == len(file.rows) > 1:
        faults.append(f"No paper in {file.name} is in this store. Name the store that has its quiz with --db.")
    if faults:
        raise QuizgenError("\n".join([*faults, "Nothing was stored."]))


def refuse_faults(file: ResponseFile, read: Mapping[int, Key | str], papers: Mapping[str, Paper]) -> None:
    """`read` has, for each row, its script or why it cannot be read. One error names every row at fault."""
    faults, rows = [], dict[Key, int]()
    for row, found in read.items():
        if isinstance(found, str):
            faults.append(f"{file.name}, row {row}: {found}")
        elif (earlier := rows.setdefault(found, row)) != row:
            shared = "" if papers[found[0]].student else " If students share a version, give each row a name or id."
            faults.append(f"{file.name}, row {row}: paper {found[0]} is also in row {earlier}.{shared}")
    if len(faults) > _MOST_FAULTS_LISTED:
        faults[_MOST_FAULTS_LISTED:] = [f"And {len(faults) - _MOST_FAULTS_LISTED} more rows."]
    if faults:
        raise QuizgenError("\n".join([*faults, "Nothing was stored."]))
