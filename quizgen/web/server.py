"""Listening, and saying where."""

import gc
import logging
import re
import secrets
import signal
import socket
import sys
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from quizgen.questions.errors import QuizgenError
from quizgen.web.app import create_app
from quizgen.web.service import Service, Settings

SHORTEST_SECRET = 16


def run(
    host: str,
    port: int,
    url: str | None,
    secret: str | None,
    db: Path | None,
    templates: Sequence[Path],
    workers: int | None,
) -> None:
    if secret is not None and not re.fullmatch(rf"[!-~]{{{SHORTEST_SECRET},200}}", secret):
        raise QuizgenError(
            f"QUIZGEN_SECRET must be {SHORTEST_SECRET} to 200 ASCII characters with no space. Unset it to get a random one."
        )
    if url is not None and not re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", url, re.A | re.I):
        raise QuizgenError(f"--url is '{url}'. It should look like https://quiz.example.edu, with no path after it.")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # Uvicorn raises the signal again once it has stopped. By default that would end the process with the store open.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with _listen(host, port) as listener:
        # asyncio sets this only on sockets of its own making. Without it, a reply's body waits 40 ms behind its headers.
        # A connection inherits it on arrival, so it is set before anybody is told the address.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = listener.getsockname()[:2]
        public = url.rstrip("/").lower() if url else None
        settings = Settings(secret or secrets.token_hex(24), host, public, db, tuple(templates), workers)
        with Service(settings) as service:
            shown = "127.0.0.1" if ip_address(address).is_unspecified else f"[{address}]" if ":" in address else address
            local = f"http://{shown}:{port}"
            # Browsers do not send what follows a #, so no proxy logs it. A secret that was given is not printed at all.
            print(f"Open {public or local}/sign-in{'' if secret else f'#secret={settings.secret}'}")
            print(f"Listening on {local}, with the store {service.db}. Ctrl-C stops it.", flush=True)
            if not ip_address(address).is_loopback and not (public or "").startswith("https:"):
                print(
                    "Note: Other computers can connect, and nothing is encrypted. See docs/serving.md.", file=sys.stderr
                )
            for fault in service.catalogue.faults:
                print(f"Note: {fault}", file=sys.stderr)
            _serve(service, listener)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, TypeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise QuizgenError(
            f"Cannot listen on {host}, port {port}: {cause}. Name another with --port or --host."
        ) from None


def _serve(service: Service, listener: socket.socket) -> None:
    # There is no access log, since a student's link is a secret too.
    config = uvicorn.Config(
        create_app(service),
        access_log=False,
        log_config=None,
        server_header=False,
        ws="none",
        lifespan="off",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=5,
    )
    # A save waits for the interpreter after each of its system calls, and the default turn is 5 ms.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    uvicorn.Server(config).run([listener])
