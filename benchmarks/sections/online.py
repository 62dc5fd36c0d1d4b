"""What students do, which only the web app offers. They come one after another; `load` has them all at once."""

import re
from urllib.parse import urlsplit

import quizgen
from benchmarks import classes, mixes
from benchmarks.features import Feature, Job, tenfold
from benchmarks.visitor import Visitor

_FIELD = re.compile(r'name="(answer\.\w+)"(?: value="([^"]*)")?')


def guesses(page: str) -> dict[str, list[str]]:
    """A 1 in every box, and the first option of every choice."""
    form: dict[str, list[str]] = {}
    for name, option in _FIELD.findall(page):
        if not (option and name in form):
            form.setdefault(name, []).append(option or "1")
    return form


def take(students: int) -> Job:
    code = classes.stored(students).code

    def sit(web: Visitor) -> None:
        for link in web.api("PUT", f"/quizzes/{code}/online", json={"state": "open"}).json()["links"]:
            path = urlsplit(link["url"]).path
            typed = guesses(web.get(path).text)
            web.post(f"{path}/answers", {name.removeprefix("answer."): boxes for name, boxes in typed.items()})
        web.api("PUT", f"/quizzes/{code}/online", json={"state": "closed"})

    return Job(http=sit, done=lambda _: len(quizgen.marks(code).papers) == students)


def practise(questions: int) -> Job:
    def rounds(web: Visitor) -> str:
        link = re.findall(r"/practise/[\w-]+", web.submit("/practice", pick=mixes.bank()).text)[0]
        pages = (web.get(link) for _ in range(questions))
        return "".join(web.submit(page.url.path, **guesses(page.text)).text for page in pages)

    return Job(http=rounds, done=lambda said: said.count('id="result"') == questions and "answer first" not in said)


FEATURES = [
    Feature("Open a quiz, have {} students take it, and close it", take, tenfold(30)),
    Feature("Share a practice link, and answer {} questions", practise, tenfold(10)),
]
