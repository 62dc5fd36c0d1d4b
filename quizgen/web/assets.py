"""The stylesheet, the script and the fonts, by a fixed list of names."""

import gzip
from functools import cache
from hashlib import blake2b
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

router = APIRouter()

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


@cache
def _files() -> dict[str, Path]:
    from quizgen.export.pages.fonts import font_files

    own = Path(__file__).with_name("static").iterdir()
    return {path.name: path for path in (*own, *font_files().values()) if path.suffix in _TYPES}


@cache
def _content(name: str, compressed: bool) -> bytes:
    content = _files()[name].read_bytes()
    return gzip.compress(content, 6) if compressed else content


@cache
def asset_url(name: str) -> str:
    """It changes with the content, so browsers may keep the file."""
    return f"/static/{name}?v={blake2b(_content(name, False), digest_size=4).hexdigest()}"


@router.get("/static/{name}")
def asset(request: Request, name: str) -> Response:
    if name not in _files():
        raise HTTPException(404)
    compressed = "gzip" in request.headers.get("accept-encoding", "")
    headers = {"Cache-Control": "public, max-age=2592000", "Vary": "Accept-Encoding"}
    headers |= {"Content-Encoding": "gzip"} if compressed else {}
    return Response(_content(name, compressed), media_type=_TYPES[_files()[name].suffix], headers=headers)


@router.get("/favicon.ico")
def icon(request: Request) -> Response:
    return asset(request, "icon.svg")
