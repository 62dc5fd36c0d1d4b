"""Installing quizgen the ordinary way, outside its checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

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


def installed(package):
    """The command of a new environment. It borrows the dependencies but cannot see the checkout, as a plain path in a
    .pth file runs no import hook.
    """
    venv.create("env")
    site = Path(sysconfig.get_path("purelib", vars={"base": "env"})).absolute()
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    run(*PIP, "install", "--no-deps", "--no-build-isolation", "--target", site, package())
    shutil.rmtree("source")
    python = [Path("env/bin/python").absolute(), "-I"]
    assert str(site) in run(*python, "-c", "import quizgen; print(quizgen.__file__)")
    return [*python, site / "bin" / "quizgen"]
