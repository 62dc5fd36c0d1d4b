"""Stopping the service."""

import os
import shutil
import signal

import pytest

import quizgen
from benchmarks.server import Server


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX")
def test_after_sigterm_the_stores_own_file_holds_everything(tmp_path):
    with Server(tmp_path, "--workers", "1") as server:
        code = server.api("POST", "/quizzes", {"templates": ["cnn-size/layer"]})["code"]
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
        shutil.copy(server.db, "copy.db")
    assert [each.code for each in quizgen.list_quizzes(db="copy.db")] == [code]
    assert "Traceback" not in server.log.read_text()
