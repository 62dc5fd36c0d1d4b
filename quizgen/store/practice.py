"""Practice links, and the questions that practice must keep away from."""

from msgspec import Struct, json
from sqlalchemy import Connection, bindparam, delete, insert, select

from quizgen.questions.chance import Difficulty
from quizgen.questions.posed import Style
from quizgen.store.tables import fingerprints, practice_links, quizzes

_ON_A_QUIZ = (
    select(quizzes.c.id)
    .join_from(fingerprints, quizzes)
    .where(fingerprints.c.fingerprint == bindparam("fingerprint"), quizzes.c.kind != "worksheet")
    .limit(1)
)


class Practice(Struct, frozen=True):
    """`token` is in the link that students get. `key` never leaves the server. This is a stored format."""

    token: str
    key: str
    created: str
    title: str
    topics: tuple[str, ...]
    templates: tuple[str, ...]
    difficulty: Difficulty | None = None
    style: Style = "open"


class Reserved:
    """The fingerprints of every stored quiz, exam and bank, for as long as one transaction lasts."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._asked: dict[object, bool] = {}

    def __contains__(self, fingerprint: object) -> bool:
        if fingerprint not in self._asked:
            self._asked[fingerprint] = self._connection.scalar(_ON_A_QUIZ, {"fingerprint": fingerprint}) is not None
        return self._asked[fingerprint]


def save(connection: Connection, practice: Practice) -> None:
    connection.execute(insert(practice_links), {"token": practice.token, "practice": json.encode(practice).decode()})


def find(connection: Connection, token: str) -> Practice | None:
    found = connection.scalar(select(practice_links.c.practice).where(practice_links.c.token == token))
    return json.decode(found, type=Practice) if found else None


def listing(connection: Connection) -> list[Practice]:
    newest_first = select(practice_links.c.practice).order_by(practice_links.c.id.desc())
    return [json.decode(found, type=Practice) for found in connection.scalars(newest_first)]


def drop(connection: Connection, token: str) -> bool:
    return bool(connection.execute(delete(practice_links).where(practice_links.c.token == token)).rowcount)
