"""The output folder. A file appears whole or not at all, and never replaces one that quizgen did not write."""

import os
import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

from quizgen.export.interface import File
from quizgen.questions.errors import QuizgenError

LEDGER = ".quizgen-files"


class Output:
    """A ledger in the folder lists the digest of each file written, which tells them from the user's own or edited ones."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self._ledger = folder / LEDGER
        with self._named_errors():
            folder.mkdir(parents=True, exist_ok=True)
            self._ledger.touch(0o600)
            self._ours = set(self._ledger.read_text(encoding="ascii", errors="replace").split())
            for name in ("papers", "keys"):
                place = folder / name if (folder / name).exists() else folder
                if not place.is_dir() or not os.access(place, os.W_OK | os.X_OK):
                    raise OSError(0, f"{place.name or place} is not a folder that you may write to")

    def write(self, file: File) -> Path:
        path, digest = self.folder / file.path, _digest(file.content)
        with self._named_errors():
            path.parent.mkdir(0o700 if path.parent.name == "keys" else 0o777, parents=True, exist_ok=True)
            path = self._free(path, digest)
            # The ledger comes first: a kill between the two steps must not leave a file of ours unlisted.
            with self._ledger.open("a", encoding="ascii") as ledger:
                ledger.write(f"\n{digest}")
            self._ours.add(digest)
            unfinished = self.folder / f".unfinished-{secrets.token_hex(6)}"
            try:
                unfinished.write_bytes(file.content)
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)
        return path

    def remove_papers(self, codes: Collection[str]) -> None:
        """Take away the untouched files of papers that were replaced, so that nobody prints them by mistake."""
        with self._named_errors():
            for path in [*self.folder.glob("papers/*"), *self.folder.glob("keys/*")] if codes else ():
                if path.stem[-9:] in codes and self._is_ours(path):
                    path.unlink()

    def _free(self, wanted: Path, digest: str) -> Path:
        path, copy = wanted, 1
        while os.path.lexists(path) and not self._is_ours(path, digest):
            copy += 1
            path = wanted.with_stem(f"{wanted.stem}-{copy}")
        if path != wanted:
            self.notices.append(
                f"{wanted} is not as quizgen wrote it, so it was left alone. The new file is {path.name}."
            )
        return path

    def _is_ours(self, path: Path, *also: str) -> bool:
        if path.is_symlink() or not path.is_file():
            return False
        digest = _digest(path.read_bytes())
        # Another quizgen may have written here since the ledger was read.
        return digest in self._ours or digest in also or digest in self._ledger.read_text("ascii", "replace")

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise QuizgenError(
                f"Cannot write to the folder {self.folder}: {error.strerror}. Put that right, or name another with --out."
            ) from None


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=16).hexdigest()
