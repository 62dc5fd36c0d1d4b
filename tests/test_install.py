"""Installing from a git URL. `test_semester.py` installs a wheel."""

import json
from pathlib import Path

from tests.installing import from_a_git_url, installed, run


def test_installed_from_a_git_url_it_has_every_template_and_prints(catalogue):
    command = installed(from_a_git_url)
    listed = [each["id"] for topic in json.loads(run(*command, "topics", "--json")) for each in topic["templates"]]
    assert listed == [each.id for topic in catalogue.topics() for each in topic.templates]
    made = json.loads(run(*command, "make", "--topic", "cnn-size", "--n", 2, "--json"))
    assert [Path(path).read_bytes()[:5] for path in made["files"]] == [b"%PDF-"] * 2
