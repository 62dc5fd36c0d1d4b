"""Installed the ordinary way, quizgen works outside its checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

import quizgen

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def copy_of_the_source():
    for name in ("quizgen", "question_bank", "migrations"):
        shutil.copytree(ROOT / name, Path("source", name), ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, "source")
    return Path("source").resolve()


def from_a_wheel():
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", "dist", copy_of_the_source())
    (wheel,) = Path("dist").glob("*.whl")
    top_level = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name}
    assert top_level == {"quizgen", "question_bank"}
    return wheel


def from_a_git_url():
    source = copy_of_the_source()
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *arguments)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [from_a_wheel, from_a_git_url])
def test_it_works_when_installed(package, catalogue):
    """The new environment borrows the dependencies, but cannot see the checkout: a plain path runs no import hook."""
    venv.create("env")
    site = Path(sysconfig.get_path("purelib", vars={"base": "env"}))
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    run(*PIP, "install", "--no-deps", "--no-build-isolation", "--no-compile", "--target", site, package())
    shutil.rmtree("source")
    command = [Path("env/bin/python").absolute(), "-I", site.absolute() / "bin" / "quizgen"]
    assert str(site.absolute()) in run(command[0], "-I", "-c", "import quizgen; print(quizgen.__file__)")
    assert json.loads(run(*command, "topics", "--json")) == json.loads(
        json.dumps([t.describe() for t in catalogue.topics()])
    )
    run(*command, "new", "mine/epochs")
    made = json.loads(
        run(*command, "make", "--topic", "cnn-size", "--topic", "mine", "--n", 2, "--templates", "templates", "--json")
    )
    assert [Path(path).read_bytes()[:5] for path in made["files"]] == [b"%PDF-"] * 2
    assert quizgen.load(made["code"]).seed == made["seed"]
