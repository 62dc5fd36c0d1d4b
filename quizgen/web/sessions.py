"""Who is the instructor: whoever gives the secret, or the cookie that it was exchanged for."""

import hmac
import secrets
from dataclasses import dataclass, field
from time import time

from starlette.requests import HTTPConnection

LIFETIME_SECONDS = 7 * 24 * 3600
_MOST_SESSIONS = 1_000


@dataclass
class Session:
    """`notes` wait for the next page that is shown."""

    expires: float
    notes: list[str] = field(default_factory=list)


class Sessions:
    """They live in memory, so signing out or a restart really ends one."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()
        self._live: dict[str, Session] = {}

    def is_secret(self, given: str) -> bool:
        return hmac.compare_digest(given.strip().encode(errors="replace"), self._secret)

    def start(self) -> str:
        if len(self._live) >= _MOST_SESSIONS:
            del self._live[next(iter(self._live))]
        self._live[id := secrets.token_hex(24)] = Session(time() + LIFETIME_SECONDS)
        return id

    def end(self, request: HTTPConnection) -> None:
        self._live.pop(request.cookies.get(cookie_name(request), ""), None)

    def find(self, request: HTTPConnection) -> Session | None:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return Session(0) if self.is_secret(given) else None
        session = self._live.get(request.cookies.get(cookie_name(request), ""))
        return session if session and time() < session.expires else None


def cookie_name(request: HTTPConnection) -> str:
    """Cookies ignore ports, and one computer may serve two courses."""
    return f"quizgen-{request.scope['server'][1]}"


def is_encrypted(request: HTTPConnection) -> bool:
    return (request.app.state.service.settings.url or request.url.scheme).startswith("https")
