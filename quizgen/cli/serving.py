"""serve"""

import os
from typing import Annotated

from typer import Option

from quizgen.cli import options


def serve(
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="P", min=0, max=65535, help="The port; 0 takes any free one.")] = 8000,
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="The address that people use, when a proxy stands in front.")
    ] = None,
    db: options.Db = None,
    templates: options.Templates = None,
    workers: options.Workers = None,
) -> None:
    """Start the web app and the HTTP API, and print the link to open.

    The link holds the instructor's secret, which is new at each start. To keep one, set $QUIZGEN_SECRET.

    \b
    Examples:
      quizgen serve
      quizgen serve --port 8080 --url https://quiz.example.edu
    """
    from quizgen.web.server import run

    run(host, port, url, os.environ.get("QUIZGEN_SECRET"), db, templates or [], workers)
