"""The commands in the guide to the HTTP API run."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from benchmarks.server import Server

GUIDE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("bash")), reason="needs curl and bash")
def test_each_request_succeeds(tmp_path):
    with Server(tmp_path, "--workers", "1") as server:
        function = re.search(r"^api\(\).*", GUIDE, re.MULTILINE)[0].replace("http://127.0.0.1:8000", server.url)
        environment = os.environ | {"QUIZGEN_SECRET": server.secret, "no_proxy": "127.0.0.1"}
        replies = []
        for line in re.findall(r"^api .*", GUIDE, re.MULTILINE):
            request = line.replace("CODE", replies[0]["code"]) if replies else line
            ran = subprocess.run(["bash", "-c", f"{function}\n{request} --fail"], env=environment, capture_output=True)
            assert ran.returncode == 0, (line, ran.stderr)
            replies.append(json.loads(ran.stdout or "null"))
    quiz, _, solved, bank = replies
    assert len(ZipFile("papers.zip").namelist()) > len(quiz["papers"]) == 2
    assert list(solved["answers"].values()) == [[112, 112]]
    assert [Path(file["name"]).suffix for file in bank["files"]] == [".xml"]
