"""Set quizgen up in .venv, if that is still to do, and run it. Needs only Python 3.11 or newer.

python3 scripts/run.py make --topic cnn-size --n 20    any quizgen command
python3 scripts/run.py test [PYTEST OPTIONS]           the tests
python3 scripts/run.py lint                            ruff, mypy and import-linter
"""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")

# Pango lays out text. HarfBuzz's subsetter is optional, and makes PDFs twice as fast.
LIBRARIES = ("pango-1.0", "pangoft2-1.0", "harfbuzz-subset")
INSTALLERS = {
    "apt-get": "install -y --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "install -y pango",
    "pacman": "-S --needed --noconfirm pango",
    "zypper": "install -y pango libharfbuzz-subset0",
    "apk": "add pango harfbuzz-subset",
    "brew": "install pango",
}


def quietly(*command: object) -> bool:
    """Set-up speaks on standard error, so that standard output stays quizgen's own."""
    return subprocess.run([str(word) for word in command], stdout=sys.stderr).returncode == 0


def install_system_packages() -> None:
    needs_venv = importlib.util.find_spec("ensurepip") is None
    manager = next(filter(shutil.which, INSTALLERS), None)
    if manager is None or (all(map(ctypes.util.find_library, LIBRARIES)) and not needs_venv):
        return
    as_root = [] if manager == "brew" or os.geteuid() == 0 else ["sudo"]
    command = [
        *as_root,
        manager,
        *INSTALLERS[manager].split(),
        *["python3-venv"] * (needs_venv and manager == "apt-get"),
    ]
    print(f"Installing what PDFs need: {' '.join(command)}", file=sys.stderr)
    if shutil.which(command[0]) and manager == "apt-get":
        quietly(*as_root, manager, "update")
    if not shutil.which(command[0]) or not quietly(*command):
        print("That failed. Until an administrator runs it, use --format html.", file=sys.stderr)


def set_up(for_development: bool) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / ("set-up-for-development" if for_development else "set-up")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    install_system_packages()
    print(f"Installing quizgen into {VENV}", file=sys.stderr)
    target = f"{ROOT}[dev]" if for_development else ROOT
    created = shutil.which("pip", path=TOOLS) or quietly(sys.executable, "-m", "venv", VENV)
    if not created or not quietly(TOOLS / "python", "-m", "pip", "install", "--quiet", "--editable", target):
        sys.exit("Set-up failed; the messages above say why.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("quizgen needs Python 3.11 or newer.")
    task = arguments[0] if arguments else ""
    set_up(for_development=task in ("test", "lint"))
    if task == "test":
        commands = [["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments[1:]]]
    elif task == "lint":
        commands = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
    else:
        return subprocess.call([TOOLS / "quizgen", *arguments])
    failed = [[tool, *options] for tool, *options in commands if subprocess.call([TOOLS / tool, *options], cwd=ROOT)]
    for command in failed:  # or a later tool's success would be the last word
        print(f"FAILED: {' '.join(command)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
