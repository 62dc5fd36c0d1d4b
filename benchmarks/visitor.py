"""Asking a server for things as its users do: through the JSON API, or through the web app's pages."""

import re
import time
from typing import Any

import httpx

from benchmarks.outputs import ARCHIVE, OUT
from benchmarks.server import Server

_SECONDS_BETWEEN_POLLS = 0.05
_LISTED_FILE = re.compile(r'href="(/tasks/[^"]+)" download>[^<]*</a><small>(\S+)')


class Visitor:
    def __init__(self, server: Server) -> None:
        self._http = server.http

    def get(self, path: str, **query: Any) -> httpx.Response:
        return self._send("GET", path, params=query or None)

    def api(self, method: str, path: str, **request: Any) -> httpx.Response:
        return self._send(method, f"/api/v1{path}", **request)

    def post(self, path: str, body: object) -> httpx.Response:
        return self._send("POST", path, json=body)

    def submit(self, path: str, /, **form: Any) -> httpx.Response:
        """Send a form, and wait out its progress page."""
        page = self._send("POST", path, data=form)
        if not page.url.path.startswith("/tasks/"):
            return page
        while not self.get(f"{page.url.path}/progress").json()["finished"]:
            time.sleep(_SECONDS_BETWEEN_POLLS)
        return self.get(page.url.path)

    def make(self, path: str = "/quizzes", format: str = "pdf", /, **order: Any) -> None:
        """Make a quiz or a bank, and download its files."""
        for file in self.api("POST", path, json=order | {"formats": [format]}).json()["files"]:
            self.download(file["url"], file["name"])

    def export(self, code: str, format: str = "pdf") -> None:
        self.download(f"/api/v1/quizzes/{code}/export?format={format}", ARCHIVE)

    def collect(self, path: str, /, **form: Any) -> None:
        """Send a form, and download the files that it makes, but not the zip of them."""
        for url, name in _LISTED_FILE.findall(self.submit(path, **form).text):
            if not name.endswith(".zip"):
                self.download(url, name)

    def download(self, path: str, name: str) -> None:
        (OUT / name).parent.mkdir(exist_ok=True)
        (OUT / name).write_bytes(self.get(path).content)

    def _send(self, method: str, path: str, **request: Any) -> httpx.Response:
        reply = self._http.request(method, path, follow_redirects=True, **request)
        if reply.is_error:
            raise RuntimeError(f"{method} {path}: {reply.status_code} {reply.text[-1000:]}")
        return reply
