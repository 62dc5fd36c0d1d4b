"""Writing a stored quiz's files, and the options of every job that does so."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from msgspec.structs import replace

from quizgen.export.interface import File, Progress, Run, UnsuitableFormat, check_format, find_format, no_progress
from quizgen.export.names import slug
from quizgen.export.printer import Printer
from quizgen.jobs.browsing import Templates, catalogue
from quizgen.jobs.output import Output
from quizgen.jobs.requests import listed
from quizgen.marking.corrections import Correction, with_keys_in_force
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.banks import is_varied
from quizgen.quizzes.quiz import Paper, Quiz


class Options(TypedDict, total=False):
    """The keyword arguments that `make`, `add`, `redraw`, `bank`, `add_variants` and `export_quiz` all take."""

    solutions: bool | None
    out: str | Path | None
    db: str | Path | None
    templates: Templates
    printer: Printer | None
    progress: Progress


@dataclass(frozen=True)
class Made:
    """A stored quiz, the files just written for it, and what the instructor should know."""

    quiz: Quiz
    folder: Path | None
    files: list[Path]
    notices: list[str]

    @property
    def code(self) -> str:
        return self.quiz.code

    @property
    def seed(self) -> str:
        return self.quiz.seed


def default_folder(quiz: Quiz) -> Path:
    return Path(f"{slug(quiz.form.title, 'quiz')}-{quiz.code}")


class Job:
    """One call that ends in a quiz's files. It refuses an unknown format at once, and starts the printer early."""

    def __init__(self, formats: str | Sequence[str], options: Options) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"Unexpected keyword argument '{min(unknown)}'")
        self.formats = list(dict.fromkeys(map(check_format, listed(formats))))
        self.db = options.get("db")
        self.run = Run(
            options.get("printer") or Printer(), options.get("progress", no_progress), options.get("solutions")
        )
        self._options = options
        self._output: Output | None = None
        if "pdf" in self.formats:
            self.run.printer.warm_up()

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue(self._options.get("templates", ()))

    def prepare(self, quiz: Quiz) -> None:
        """Refuse a format that does not suit the quiz, or a folder that cannot be written. It comes before storing."""
        if is_varied(quiz) and {"pdf", "html"} & set(self.formats):
            raise UnsuitableFormat(
                "A bank of topics or templates has versions that differ in work, so it is not printed as papers. "
                "Choose an LMS format or json, or print with 'quizgen make'."
            )
        if self.formats and (out := self._options.get("out")):
            self._output = Output(Path(out))

    def write(
        self,
        quiz: Quiz,
        *,
        replaced: Collection[str] = (),
        founders: Sequence[Paper] = (),
        log: Sequence[Correction] = (),
    ) -> Made:
        """The quiz is already stored, so whatever stops this, `export` can finish the same papers.

        The files of the papers that were `replaced` are taken away. A quiz that lacks its `founders` needs them for PDF.
        `log` has the corrections. A key that one of them recomputed is written in place of the wrong one.
        """
        current = with_keys_in_force(quiz, log)
        if not self.formats:
            return Made(current, None, [], self.run.notices)
        options = " ".join(f"--format {name}" for name in self.formats)
        again = f"The quiz is stored. Print it with: quizgen export {quiz.code} {options}"
        try:
            output = self._output or Output(default_folder(quiz))
            output.remove_papers(replaced)
            files = list(map(output.write, self._files(current, founders, log)))
        except UnsuitableFormat as error:
            another = f"It is stored as {quiz.code}. Export it with: quizgen export {quiz.code} --format FORMAT"
            raise UnsuitableFormat(f"{error}\n{another}") from None
        except QuizgenError as error:
            raise type(error)(f"{error}\n{again}") from None
        except OSError as error:
            raise QuizgenError(f"Printing failed: {error}.\n{again}") from None
        except KeyboardInterrupt as interruption:
            interruption.add_note(again)
            raise
        return Made(current, output.folder, files, self.run.notices + output.notices)

    def _files(self, quiz: Quiz, founders: Sequence[Paper], log: Sequence[Correction]) -> Iterator[File]:
        """PDF comes last, so that without Pango the other formats are still written."""
        if log:  # even if all are undone, since the folder may hold an earlier list
            yield self._corrections(quiz, log)
        for name in self.formats:
            if name != "pdf":
                yield from find_format(name)(quiz, self.run)
        if "pdf" in self.formats:
            by_version = {paper.version: paper for paper in (*founders, *quiz.papers)}
            yield from find_format("pdf")(replace(quiz, papers=tuple(by_version.values())), self.run)

    def _corrections(self, quiz: Quiz, log: Sequence[Correction]) -> File:
        from quizgen.export.overview import corrections_text
        from quizgen.marking.errata import errata

        path = f"keys/corrections-{quiz.code if self.run.whole_class else quiz.papers[0].code}.txt"
        if any(errata(paper, log) for paper in quiz.papers):
            self.run.notices.append(f"This quiz has corrections. Give markers {path} with the keys.")
        return File(path, corrections_text(quiz, log).encode())
