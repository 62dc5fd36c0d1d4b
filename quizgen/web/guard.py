"""What every request passes before any route sees it. A path needs the secret unless it is listed here."""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quizgen.web import limits
from quizgen.web.errors import refuse
from quizgen.web.service import Service

OPEN_PATHS = ("/health", "/sign-in", "/favicon.ico")
OPEN_FOLDERS = ("/static/", "/take/", "/practise/")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class Guard:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service
        self._rate = limits.Rate(limits.PER_ADDRESS)
        self._names = {"localhost", "127.0.0.1", "::1", service.settings.host.lower()}
        self._names |= {_host_name(service.settings.url or "")} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        try:
            receive = self._admit(request, receive)
        except HTTPException as refusal:
            await refuse(request, refusal)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _admit(self, request: Request, receive: Receive) -> Receive:
        path = request.scope["path"]
        is_open = path in OPEN_PATHS or path.startswith(OPEN_FOLDERS)
        # Another site can point its own name at this address, and would then be the same origin as this service.
        if _host_name(f"//{request.headers.get('host', '')}") not in (*self._names, request.scope["server"][0]):
            raise HTTPException(
                400, "This service does not answer to that host name. Its owner can add one with --url."
            )
        if request.method not in ("GET", "HEAD") and self._is_cross_site(request):
            raise HTTPException(403, "This request came from another site, so nothing was done.")
        # An open page is the same for everybody, so that the instructor sees what students see.
        request.state.session = None if is_open else self._service.sessions.find(request)
        if request.state.session is None:
            self._rate.take(address_of(request))
            if not is_open:
                message = "This needs the instructor's secret, as the header 'Authorization: Bearer SECRET'."
                raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        return _limited(request, receive, limits.STUDENT_BYTES if is_open else limits.INSTRUCTOR_BYTES)

    def _is_cross_site(self, request: Request) -> bool:
        """Browsers send Sec-Fetch-Site over TLS and to loopback, and Origin with every POST. Scripts send neither."""
        if site := request.headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        own = f"{request.scope['scheme']}://{request.headers['host']}"
        return request.headers.get("origin", own) not in (own, self._service.settings.url)


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def _host_name(url: str) -> str:
    try:
        parts = urlsplit(url)
        _ = parts.port  # which raises for one that is not a number
    except ValueError:
        return ""
    return "" if parts.path or parts.query or parts.fragment or "@" in parts.netloc else parts.hostname or ""


def _limited(request: Request, receive: Receive, most: int) -> Receive:
    too_large = HTTPException(413, f"That is more than {most:,} bytes, which is the limit. Nothing was stored.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise too_large
        return message

    return counted
