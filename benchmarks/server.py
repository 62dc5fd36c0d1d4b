"""A server of one's own, on loopback, for the benchmarks and the tests."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import httpx

LONGEST_WAIT = 600


class Server:
    """`quizgen serve` in a process of its own. `http` is a client that has the secret."""

    def __init__(self, folder: Path, *arguments: str, port: int = 0, secret: str | None = None) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("QUIZGEN_")}
        self.db, self.log = folder / "quizgen.db", folder / "server.log"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "quizgen", "serve", "--port", str(port), *arguments],
                cwd=folder,
                env=environment | ({"QUIZGEN_SECRET": secret} if secret else {}),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        self.printed = self.process.stdout.readline() + self.process.stdout.readline()
        if not (listening := re.search(r"Listening on (http://127\.0\.0\.1:(\d+))", self.printed)):
            self.process.kill()
            raise RuntimeError(f"The server did not start: {self.log.read_text()}")
        self.link, self.url, self.port = self.printed.split()[1], listening[1], int(listening[2])
        self.secret = secret or self.link.partition("#secret=")[2]
        self.http = self.client(Authorization=f"Bearer {self.secret}")

    def client(self, **headers: str) -> httpx.Client:
        return httpx.Client(base_url=self.url, headers=headers, timeout=LONGEST_WAIT, trust_env=False, verify=False)

    def api(self, method: str, path: str, body: object = None) -> Any:
        reply = self.http.request(method, f"/api/v1{path}", json=body)
        if reply.is_error:
            raise RuntimeError(f"{method} {path}: {reply.status_code} {reply.text}")
        return reply.json() if reply.content else None

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()
        self.process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.kill()
