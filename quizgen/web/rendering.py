"""Pages, redirects and downloads. Jinja escapes every value; only the filters here make HTML, from the core's renderer."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from quizgen.export.pages.content import SCREEN, minus
from quizgen.export.pages.key import worked_solution
from quizgen.export.pages.paper import question_text
from quizgen.export.results.feedback import VERDICTS
from quizgen.export.text import plain_text
from quizgen.marking.answers import LONGEST_ANSWER
from quizgen.questions.numbers import plural
from quizgen.questions.posed import asked, key_text, wrong_answers
from quizgen.web.assets import asset_url
from quizgen.web.wording import without_commands

_pages = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("pages")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_pages.globals |= {"asset": asset_url, "LETTERS": ascii_uppercase, "LONGEST_ANSWER": LONGEST_ANSWER, "zip": zip}
_pages.filters |= {
    "blocks": lambda blocks: Markup(SCREEN.blocks(blocks)),
    "inline": lambda text: Markup(SCREEN.inline(text)),
    "printed": lambda item, marked=False: Markup(question_text(item, SCREEN, marked=marked)),
    "worked": lambda item, marking=False: Markup(worked_solution(item, SCREEN, marking=marking)),
    "asked": asked,
    "key_text": key_text,
    "wrong_answers": wrong_answers,
    "minus": minus,
    "verdict": VERDICTS.__getitem__,
    "plain": plain_text,
    "plural": plural,
    "without_commands": without_commands,
}


def wants_json(request: Request) -> bool:
    return request.scope["path"].startswith("/api/") or "application/json" in request.headers.get("accept", "")


def page(
    request: Request, name: str, /, *, status: int = 200, headers: Mapping[str, str] | None = None, **values: object
) -> HTMLResponse:
    session = getattr(request.state, "session", None)
    notes: list[str] = []
    if session:
        notes, session.notes = session.notes, []
    html = _pages.get_template(f"{name}.html").render(
        values, instructor=bool(session), notes=notes, path=request.scope["path"]
    )
    return HTMLResponse(html, status, headers)


def go(request: Request, path: str, notes: Sequence[str] = ()) -> Response:
    """On to the next page. A form that the script sent is told where to go, as a refusal leaves it filled in."""
    if notes:
        request.state.session.notes += map(without_commands, notes)
    return JSONResponse({"next": path}) if wants_json(request) else RedirectResponse(path, 303)


def attachment(name: str, content: bytes, media_type: str) -> Response:
    disposition = f"attachment; filename*=utf-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
