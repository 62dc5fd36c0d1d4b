"""Long work: its progress, and then its files."""

import asyncio
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse

from quizgen.web.bench import Done, Work
from quizgen.web.rendering import go, page
from quizgen.web.service import Served, Service
from quizgen.web.workshop import Task

router = APIRouter()

_SECONDS_BEFORE_PROGRESS = 1.0
_KINDS = {
    "all-papers": "All papers, in one file to print",
    "all-feedback": "All feedback sheets, in one file to print",
    "papers": "Everything here, as a zip",
    "keys": "Everything here, as a zip",
    "class-key": "Class key",
    "marking-sheets": "Marking sheets",
    "sign-in": "Sign-in list",
    "outline": "Blank outline, for Gradescope",
    "report": "Report",
}
_ONE_EACH = {"paper": "Paper", "key": "Key and worked solutions", "solutions": "Solutions", "feedback": "Feedback"}


async def begin(
    request: Request, service: Service, work: Work, title: str, back: str, then: str | None = None
) -> Response:
    """Quick work never shows a progress page, and a quick refusal comes back to the form that asked."""
    task = await service.workshop.start(work, title, back, then)
    with suppress(TimeoutError):
        done = await asyncio.wait_for(task.finished(), _SECONDS_BEFORE_PROGRESS)
        if then:
            return go(request, then.format(code=done.code), done.notices)
    return go(request, f"/tasks/{task.id}")


@router.get("/tasks/{id}")
def task_page(request: Request, service: Served, id: str) -> Response:
    task = service.workshop.find(id)
    if not task.result.done():
        return page(request, "task", task=task, failure="")
    if error := task.result.exception():
        return page(request, "task", task=task, failure=getattr(error, "detail", str(error)))
    done = task.result.result()
    if task.then:
        return go(request, task.then.format(code=done.code), done.notices)
    return page(request, "files", task=task, notices=done.notices, sides=_sides(task, done))


@router.get("/tasks/{id}/progress")
def progress(service: Served, id: str) -> dict[str, object]:
    task = service.workshop.find(id)
    return dict(zip(("stage", "done", "total"), task.progress), finished=task.result.done())


@router.post("/tasks/{id}/stop")
def stop(request: Request, service: Served, id: str) -> Response:
    service.workshop.stop(service.workshop.find(id))
    return go(request, f"/tasks/{id}")


@router.get("/tasks/{id}/files/{number}")
def download(service: Served, id: str, number: int) -> Response:
    """By its place in the list, so that no request names a file."""
    result = service.workshop.find(id).result
    files = result.result().files if result.done() and not result.exception() else []
    if not 0 <= number < len(files):
        raise HTTPException(404)
    return FileResponse(files[number], filename=files[number].name)


def _sides(task: Task, done: Done) -> dict[str, dict[str, list[dict[str, str]]]]:
    """For `papers` and for `keys`: the files about the whole class, and those for one paper each."""
    sides: dict[str, dict[str, list[dict[str, str]]]] = {}
    for number, file in sorted(enumerate(done.files), key=lambda pair: (pair[1].suffix == ".zip", pair[1].name)):
        side = "papers" if file.parent.name == "papers" or file.name.startswith("papers-") else "keys"
        single = _kind(file, _ONE_EACH)
        size = file.stat().st_size
        sides.setdefault(side, {"whole": [], "single": []})["single" if single else "whole"].append(
            {
                "url": f"/tasks/{task.id}/files/{number}",
                "name": file.name,
                "kind": single or _kind(file, _KINDS) or f"{file.suffix[1:].upper()} file",
                "size": f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB" if size > 1e3 else "1 kB",
            }
        )
    return dict(sorted(sides.items(), reverse=True))


def _kind(file: Path, kinds: dict[str, str]) -> str:
    return next((kind for start, kind in kinds.items() if file.name.startswith(f"{start}-")), "")
