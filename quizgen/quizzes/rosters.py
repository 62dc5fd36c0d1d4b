"""A class list, as an LMS exports it or as a person types it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.blueprint import MOST_VERSIONS
from quizgen.quizzes.quiz import Student
from quizgen.quizzes.spreadsheets import SAVE_AS, MangledCell, NumberCell, Row, column_name, heading_key, read_table

MOST_ROSTER_BYTES = 10_000_000
LONGEST_FIELD = 200

# Headings by what they hold, as `heading_key` spells them. "ID" is Canvas's own number beside an SIS column.
_HEADINGS = {
    "name": "name names student students fullname studentname nomcomplet nombrecompleto nomecompleto "
    "vollstandigername naam 姓名 氏名",
    "first_name": "firstname first givenname givennames forename forenames vorname prenom voornaam",
    "last_name": "lastname last surname familyname nachname familienname nomdefamille apellido apellidos "
    "cognome sobrenome achternaam",
    "either_name": "nom nombre nome",
    "student_id": "sisuserid sisid idnumber studentid orgdefinedid sid studentnumber studentno studentidnumber "
    "matriculationnumber matricno registrationnumber rollno rollnumber matrikelnummer idnummer numerodidentification "
    "numeroetudiant numerodeid matricula matricola studentnummer 学号 学籍番号",
    "id": "id",
    "username": "username sisloginid loginid login netid anmeldename benutzername",
    "email": "email emailaddress mail emailadresse adressedecourriel courriel direcciondecorreo correo",
    "section": "section sections",
    "group": "group groups",
    "role": "role roles",
    "large_print": "largeprint",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
_HALVES = ("name", "nom", "nombre", "nome")
_IDS = ("student_id", "canvas_id", "username", "email")
_YES, _NO = {"yes", "y", "x", "true", "1", "✓", "✔"}, {"", "no", "n", "false", "0", "-"}
_NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent", "total", "totals", "average", "overallaverage"}
_STAFF = re.compile(r"teacher|instructor|assistant|^ta$|grader|designer|observer|manager|lecturer|tutor", re.I)
_ID_WRAPPING = re.compile(r"^#|(?<=\d)\.0$")  # Brightspace's prefix, and a whole number saved as a decimal
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|phd)\.?", re.I)
_MARKUP = re.compile(r"^[%<{]|\0")  # as in a PDF, a web page or RTF
_ADD_A_HEADER = "Put a header row on top, such as: First name, Last name, Student ID."


@dataclass(frozen=True)
class Roster:
    """`notices` names the rows that were left out, and whatever else deserves a look."""

    students: list[Student]
    notices: list[str]


def parse_roster(content: bytes, name: str) -> Roster:
    """The students in a file's content, in its order. `name` is what messages call the file."""
    table = read_table(content, name, lambda cell: bool(field_of(cell)), MOST_ROSTER_BYTES)
    notices = list(table.notices)
    found = (
        _from_columns(table.header, table.rows, name, notices)
        if table.header
        else _from_list(table.rows, name, notices)
    )
    if not found:
        raise QuizgenError(f"{name} lists no students.")
    if len(found) > MOST_VERSIONS:
        raise QuizgenError(f"{name} lists {len(found):,} students, and the limit is {MOST_VERSIONS:,}.")
    _refuse_repeats(found, name)
    namesakes = Counter(student.name for student in found.values() if not student.id)
    notices += [
        f"{count} students are called {each}, and no id tells their papers apart. Add a column 'Student ID'."
        for each, count in namesakes.items()
        if count > 1
    ]
    return Roster(list(found.values()), notices)


def sample_roster(count: int, seed: str) -> list[Student]:
    """An invented class, for a trial run."""
    if not 1 <= count <= MOST_VERSIONS:
        raise QuizgenError(f"A sample roster has 1 to {MOST_VERSIONS:,} students, not {count:,}.")
    from faker import Faker

    faker = Faker("en_US", providers=["faker.providers.person"], use_weighting=False)
    faker.seed_instance(f"{seed}|roster")
    students = []
    for number in range(1, count + 1):  # counted and not drawn, so that no id gives away the state of the seed
        known = {"first_name": faker.first_name(), "last_name": faker.last_name(), "student_id": f"{number:05}"}
        students.append(_student(known | {"username": f"s{number:05}", "email": f"s{number:05}@example.edu"}))
    return students


def field_of(heading: str) -> str | None:
    """What a column with this heading says about a student."""
    return _FIELDS.get(heading_key(heading))


def _columns(header: Row, name: str) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        field = field_of(heading)
        if field and columns.setdefault(field, index) != index and field not in ("section", "group"):
            first = columns[field]
            raise QuizgenError(
                f"{name}: the columns '{header.cells[first]}' ({column_name(first)}) and '{heading}' "
                f"({column_name(index)}) mean the same. Delete or rename one of them."
            )
    # "Nom" beside "Prénom", "Nombre" beside "Apellidos" and "Name" beside "Surname" are the other half of the name.
    halves = {"first_name", "last_name"} - set(columns)
    for field in ("either_name", "name"):
        if field in columns and len(halves) == 1 and heading_key(header.cells[columns[field]]) in _HALVES:
            columns[halves.pop()] = columns.pop(field)
    if "either_name" in columns:
        columns.setdefault("name", columns.pop("either_name"))
    if "id" in columns:
        if any(heading_key(heading).startswith("sis") for heading in header.cells):
            columns["canvas_id"] = columns.pop("id")
        elif "student_id" in columns:
            raise QuizgenError(
                f"{name}: either '{header.cells[columns['id']]}' or '{header.cells[columns['student_id']]}' "
                "could be the student's id. Delete or rename one of these columns."
            )
        else:
            columns["student_id"] = columns.pop("id")
            if [heading_key(heading) for heading in header.cells[:3]] == ["student", "id", "section"]:
                columns["canvas_id"] = columns["student_id"]
    # Brightspace can export its ids alone. Any other file without names has them under a heading that is not known.
    nameless = {"endoflineindicator"} & set(map(heading_key, header.cells)) or len(columns) == len(header.cells)
    if not {"name", "first_name", "last_name", *(_IDS if nameless else ())} & set(columns):
        raise QuizgenError(
            f"{name}, row {header.number}: no column holds the names. Head one 'Name', or two 'First name' and 'Last name'."
        )
    return columns


def _from_columns(header: Row, rows: list[Row], name: str, notices: list[str]) -> dict[int, Student]:
    columns = _columns(header, name)
    if "name" not in columns and not {"first_name", "last_name"} <= set(columns):
        notices.append(f"{name} does not have both 'First name' and 'Last name', so papers will not show whole names.")
    found = {}
    for row in rows:
        known = {field: printable(row.cells[index]) for field, index in columns.items()}
        known |= {field: _ID_WRAPPING.sub("", known[field]) for field in _IDS if field in known}
        if why := _why_left_out(row, known):
            shown = printable(next(filter(None, row.cells)))[:40]
            notices.append(f"{name}, row {row.number} ('{shown}') was left out: {why}.")
            continue
        for field, index in columns.items():
            if fault := _fault(field, row.cells[index]):
                raise QuizgenError(f"{name}, row {row.number}, column '{header.cells[index]}': {fault}")
        found[row.number] = _student(known)
    ids = [row.cells[columns["student_id"]] for row in rows if row.number in found and "student_id" in columns]
    if any(isinstance(id, NumberCell) for id in ids) and len({len(id) for id in ids if id}) > 1:
        notices.append(
            f"{name} stores ids as numbers, which have no leading zeros. If they need any, store them as text."
        )
    if any(ids) and not all(ids):
        without = ", ".join(str(number) for number, id in zip(found, ids) if not id)
        notices.append(f"{name} has no student id in row {without}. A paper is made all the same.")
    return found


def _why_left_out(row: Row, known: dict[str, str]) -> str:
    names = [known[field] for field in ("name", "first_name", "last_name") if known.get(field)]
    filled = [cell for cell in row.cells if cell]
    identified = any(known.get(field) for field in _IDS)
    if all(field_of(value) for value in known.values() if value) and (names or identified) and len(filled) > len(names):
        return "it repeats the header"
    if not known.get("student_id") and (not (names or identified) or heading_key("".join(names)) in _NOT_STUDENTS):
        return "it is not a student"
    if known.get("username", "").endswith("_previewuser") or filled[0].startswith("# "):
        return "it is not a student"
    if len(filled) == 1 < len(known) and re.search(r":|\d.*\s|\s.*\d|^\W*$", filled[0]):
        return "it looks like a note"
    if heading_key(filled[0]) in ("total", "totals", "count"):
        return "it is a total"
    if _STAFF.search(role := known.get("role", "")) and "student" not in role.lower():
        return f"its role is {role[:40]}"
    return ""


def _fault(field: str, cell: str) -> str:
    if len(cell) > LONGEST_FIELD and field not in ("section", "group"):
        return f"it has more than {LONGEST_FIELD} characters, which is the limit."
    if field == "large_print" and cell.lower() not in _YES | _NO:
        return f"'{cell}' is neither yes nor no."
    rounded = field in _IDS and re.fullmatch(r"\d([.,]\d+)?e\+\d+", cell, re.I)
    if rounded or (isinstance(cell, MangledCell) and field not in ("section", "group")):
        return f"a spreadsheet turned it into {cell}. Format the column as text, and enter it again."
    return ""


def _from_list(rows: list[Row], name: str, notices: list[str]) -> dict[int, Student]:
    """One name on each line."""
    spaced = [later.number > row.number + 1 for row, later in pairwise(rows)]
    if len(rows) > 2 and spaced[0] and not any(spaced[1:]):
        notices.append(
            f"{name}, row {rows[0].number} ('{printable(rows[0].cells[0])[:40]}') was left out: it looks like a title."
        )
        rows = rows[1:]
    found = {}
    for row in rows:
        text = " ".join(row.cells).strip().rstrip(",;")
        if text.startswith("#") or text.endswith(":"):
            notices.append(f"{name}, row {row.number} ('{printable(text)[:40]}') was left out: it looks like a note.")
        elif _MARKUP.search(text):
            raise QuizgenError(f"{name}, row {row.number} is not a name, so this is no class list. {SAVE_AS}")
        elif sum(map(bool, row.cells)) > 1 or re.search(r"[;|]|,\S|,.*[\d@]|[\d@].*,", text[:LONGEST_FIELD]):
            raise QuizgenError(
                f"{name}, row {row.number} has several columns, and no heading is known. {_ADD_A_HEADER}"
            )
        elif fault := _fault("name", text):
            raise QuizgenError(f"{name}, row {row.number}: {fault}")
        elif printable(text):
            found[row.number] = _student({"name": printable(text)})
    return found


def printable(text: str) -> str:
    """On one line, and without the controls that would reorder the text around it."""
    return " ".join(re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "", text).split())


def _student(known: dict[str, str]) -> Student:
    whole = known.get("name", "")
    pieces = [piece.strip() for piece in whole.split(",")]
    if len(pieces) == 2 and all(pieces) and not _SUFFIX.fullmatch(pieces[1]):
        known = known | {"last_name": pieces[0], "first_name": pieces[1]}
        whole = ""
    first, last = known.get("first_name", ""), known.get("last_name", "")
    id = next(filter(None, map(known.get, ("student_id", "username", "email", "canvas_id"))), "")
    identifiers = {field: known[field] for field in ("first_name", "last_name", "section", *_IDS) if known.get(field)}
    printed = whole or (last + first if _east_asian(first + last) else f"{first} {last}".strip())
    return Student(printed or id, id, identifiers, known.get("large_print", "").lower() in _YES)


def _east_asian(name: str) -> bool:
    """Such a name is written with the family name first, and no space."""
    return all(unicodedata.name(letter, "").startswith(("CJK", "HANGUL", "HIRAGANA", "IDEOGRAPHIC")) for letter in name)


def _refuse_repeats(found: dict[int, Student], name: str) -> None:
    rows: dict[tuple[str, str], int] = {}
    for number, student in found.items():
        for field in _IDS if "student_id" not in student.identifiers else ("student_id", "canvas_id", "username"):
            value = student.identifiers.get(field, "")
            if value and (first := rows.setdefault((field, value.casefold()), number)) != number:
                raise QuizgenError(
                    f"{name}, rows {first} and {number} have the same {field.replace('_', ' ')}, {value}. "
                    "Delete one of them, or correct it."
                )
