"""Starting and stopping the service."""

import os
import re
import shutil
import signal

import pytest

import quizgen
from benchmarks.server import Server


def test_behind_a_proxy_links_use_its_address_and_a_chosen_secret_is_never_printed(server, tmp_path):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/sign-in#secret=[0-9a-f]{48}", server.link)
    secret, proxied = "chosen-and-long-enough", {"Host": "quiz.example.edu", "Origin": "https://quiz.example.edu"}
    with Server(tmp_path, "--url", "https://quiz.example.edu/", "--workers", "1", secret=secret) as served:
        assert secret not in served.printed and served.link == "https://quiz.example.edu/sign-in"
        assert "Secure" in served.client(**proxied).post("/sign-in", data={"secret": secret}).headers["set-cookie"]
        served.http.post("/practice", data={"pick": "knn"})
        assert "https://quiz.example.edu/practise/" in served.http.get("/practice").text
    assert served.log.read_text() == ""


def test_a_bad_start_says_why(cli, server, monkeypatch):
    assert "--port" in cli("serve", "--port", server.port, code=2).stderr
    monkeypatch.setenv("QUIZGEN_SECRET", "short")
    assert "16 to 200" in cli("serve", "--port", 0, code=2).stderr


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX")
def test_after_sigterm_the_stores_own_file_holds_everything(tmp_path):
    with Server(tmp_path, "--workers", "1") as server:
        code = server.api("POST", "/quizzes", {"templates": ["cnn-size/layer"]})["code"]
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
        shutil.copy(server.db, "copy.db")
    assert [each.code for each in quizgen.list_quizzes(db="copy.db")] == [code]
    assert "Traceback" not in server.log.read_text()
