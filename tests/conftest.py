import json
import random
import secrets
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import quizgen

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--draws", type=int, default=45, help="draws per template in the oracle tests")


@pytest.fixture(scope="session", autouse=True)
def repeatable_secrets():
    """Default seeds, codes and tickets follow `random`, so that no test fails by chance.

    A command or a server in another process is out of reach: give it a seed where the questions matter.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "token_hex", lambda size: random.randbytes(size).hex())
        patch.setattr(secrets, "randbelow", random.randrange)
        yield


@pytest.fixture(autouse=True)
def own_chance(request):
    random.seed(request.node.nodeid)


def pytest_fixture_setup(fixturedef):
    """What a module's tests share is the same whichever of them runs first."""
    if fixturedef.scope == "module":
        random.seed(fixturedef.argname)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Every test works in an empty folder, with a store of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("QUIZGEN_DB", raising=False)
    monkeypatch.delenv("QUIZGEN_TEMPLATES", raising=False)


@pytest.fixture(scope="session")
def catalogue():
    return quizgen.catalogue()


@pytest.fixture
def draws(catalogue, request):
    """`draws(id)` gives seeded variants of a template, spread over its difficulties."""

    def variants(id):
        levels = catalogue.template(id).difficulties
        for seed in range(request.config.getoption("--draws")):
            yield quizgen.preview(id, seed=seed, difficulty=levels[seed % len(levels)], templates=catalogue)

    return variants


@pytest.fixture(scope="session")
def shared():
    """The course material beside the checkout, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the folder ../shared is absent")
    return folder


class Command:
    """The `quizgen` command, in a process of its own."""

    line = (sys.executable, "-m", "quizgen")

    def __call__(self, *arguments, code=0, **options):
        result = subprocess.run([*self.line, *map(str, arguments)], capture_output=True, text=True, **options)
        assert result.returncode == code, result.stderr
        assert "Traceback" not in result.stderr
        return result

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)


@pytest.fixture(scope="session")
def cli():
    return Command()
