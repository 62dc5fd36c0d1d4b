"""What somebody without the secret can reach, and what the service refuses."""

import re
import tomllib

import pytest
from starlette.exceptions import HTTPException

from quizgen.web import app, limits

ROUTES = sorted(
    {
        (method, route.path)
        for module in (*app.SCREENS, *app.API)
        for route in module.router.routes
        for method in route.methods
    }
    | {("GET", "/api/v1/openapi.json")}
)
OPEN_TO_ALL = {
    "/favicon.ico",
    "/health",
    "/practise/{token}",
    "/practise/{token}/{ticket}",
    "/sign-in",
    "/static/{name}",
    "/take/{token}",
    "/take/{token}/answers",
}
# The key, the named mistake and a classmate. Numbers match whole, as a random token or port can hold some of their digits.
PLANTED = ["HIDDEN-", r"\b73914\d{3}\b", r"\b58213\d{3}\b", "Lindqvist", r"\b00533\b"]


def test_no_route_gives_a_student_a_key_a_seed_or_a_classmate(server, student, make_quiz, share):
    quiz, practice = make_quiz(), share("planted")
    made = server.api("POST", "/quizzes", {"templates": ["planted/sum"], "formats": ["json"]})
    task = made["files"][0]["url"].split("/")[2]
    for state in ("ready", "open", "closed"):
        mine, *others = [link.removeprefix("/take/") for link in quiz.move(state)]
        hidden = re.compile("|".join([*PLANTED, "planted", quiz.seed, server.secret, *others, *quiz.papers[1:]]))
        ticket = student.get(practice).headers["location"].rpartition("/")[2]
        for method, route in ROUTES:
            for code, token in ((quiz.code, mine), (quiz.papers[0], practice.removeprefix("/practise/"))):
                name = "app.js" if "static" in route else "sum"
                path = route.format(
                    code=code, token=token, ticket=ticket, id=task, number=0, topic="planted", name=name
                )
                headers = (
                    {"Authorization": f"Bearer {token}", "Cookie": f"quizgen-{server.port}={token}"}
                    if code != quiz.code
                    else {}
                )
                reply = student.request(
                    method, path, data={"second_try": "1", "give_up": "yes", "secret": token}, headers=headers
                )
                assert (reply.status_code == 401) == (route not in OPEN_TO_ALL), (method, path)
                assert reply.status_code < 500
                assert hidden.findall(reply.text + str(reply.headers)) == [], (state, method, path)
    instructors_page = server.http.get(f"/papers/{quiz.papers[1]}").text
    assert all(re.search(pattern, instructors_page) for pattern in PLANTED)


def test_released_results_hold_only_that_students_own(student, make_quiz):
    quiz = make_quiz()
    links = quiz.move("open")
    for link in links[:2]:
        student.post(f"{link}/answers", json={"1": ["5"], "2": [f"Written at {link}"]}).raise_for_status()
    quiz.move("closed")
    quiz.move("released")
    mine = student.get(links[0]).text
    assert "HIDDEN-SOLUTION" in mine and quiz.keys(0)["1"] in mine
    assert not any(word in mine for word in (quiz.keys(1)["1"], links[1], "Lindqvist", quiz.seed, "HIDDEN-RUBRIC"))
    assert "HIDDEN-" not in student.get(links[2]).text


def test_the_reply_to_a_save_does_not_depend_on_the_key(student, make_quiz):
    quiz = make_quiz()
    link, key = quiz.move("open")[0], quiz.keys(0)["1"]
    assert {student.post(f"{link}/answers", json={"1": [text]}).text for text in (key, "7", "58213100")} == {
        '{"doubts":{}}'
    }


@pytest.mark.parametrize(
    "host", ["evil.example", "127.0.0.1.evil.example", "evil.example@127.0.0.1", "localhost/x", "[::1", ""]
)
def test_a_foreign_host_is_refused(server, host):
    assert server.http.get("/api/v1/topics", headers={"Host": host}).status_code == 400
    assert server.http.get("/health", headers={"Host": f"localhost:{server.port}"}).status_code == 200


@pytest.mark.parametrize(
    "header",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_cross_site_request_does_nothing(server, student, header):
    cookie = student.post("/sign-in", data={"secret": server.secret}).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie
    before = student.get("/practice").text
    assert student.post("/practice", data={"pick": "knn"}, headers=header).status_code == 403
    assert student.get("/practice").text == before
    assert student.post("/practice", data={"pick": "knn"}, headers={"Origin": server.url}).status_code == 303


def test_what_is_typed_stays_text(server, student):
    text = "=<script>x</script>{{ 7*191 }}\"'$\\href{y}{z}$"
    blueprint = {
        "title": text,
        "course": text,
        "section": [{"title": text, "questions": [{"written": text[:31], "answer": "A"}]}],
    }
    made = server.api("POST", "/quizzes", {"blueprint": blueprint, "roster": [{"name": text, "id": text}]})
    code, paper = made["code"], made["papers"][0]["code"]
    link = server.api("PUT", f"/quizzes/{code}/online", {"state": "open"})["links"][0]["url"]
    student.post(f"{link}/answers", json={"1": [f"</textarea>{text}"]}).raise_for_status()
    pages = [student.get(link)]
    for state in ("closed", "released"):
        server.api("PUT", f"/quizzes/{code}/online", {"state": state})
    pages += [
        server.http.get(f"/quizzes/{code}{tab}")
        for tab in ("", "/papers", "/online", "/marks", "/written", "/results", "/report")
    ]
    pages += [
        student.get(link),
        server.http.get(f"/papers/{paper}/responses"),
        server.http.get("/", params={"q": text}),
    ]
    for page in pages:
        assert "&lt;script&gt;x" in page.text and "<script>x" not in page.text and " 7*191 " in page.text, page.url
        assert "default-src 'none'" in page.headers["content-security-policy"]
    assert server.http.get(f"/quizzes/{code}/links").text.splitlines()[1].startswith("\"'=")
    assert tomllib.loads(server.http.get(f"/quizzes/{code}/blueprint").text)["title"] == text


def test_nothing_sent_names_a_file(server, tmp_path):
    (tmp_path / "run.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    rest = '\n[[section]]\nquestions = [{topic = "knn"}]'
    (tmp_path / "real.toml").write_text(rest)
    for text in (f'templates = "{tmp_path}"{rest}', f'logo = "{tmp_path}/run.py"{rest}', str(tmp_path / "real.toml")):
        assert server.http.post("/api/v1/quizzes", json={"blueprint": text}).json()["errors"][0]["field"] == "blueprint"
        assert (
            server.http.post("/new", data={"source": "blueprint"}, files={"blueprint": ("b.toml", text)}).status_code
            == 422
        )
    for field in ("roster", "out", "db"):
        assert server.http.post("/api/v1/quizzes", json={"topics": ["knn"], field: str(tmp_path)}).status_code == 422
    assert sorted(path.name for path in tmp_path.iterdir()) == ["real.toml", "run.py"]
    assert {
        server.http.get(f"/static/{name}").status_code for name in ("..%2Fapp.py", "%2E%2E/quizgen.db", "app.py")
    } == {404}


def test_sizes_and_rates_are_limited(server, student, make_quiz):
    link, other, _ = make_quiz().move("open")
    assert student.post(f"{link}/answers", content=b" " * (limits.STUDENT_BYTES + 1)).status_code == 413
    assert student.post(f"{link}/answers", content=iter([b" " * 100_000] * 6)).status_code == 413
    assert "12,000,000 bytes" in server.http.post("/api/v1/solve", content=b" " * (limits.INSTRUCTOR_BYTES + 1)).text
    assert "4,000 characters" in student.post(f"{link}/answers", json={"2": ["x" * 4001]}).text
    replies = (student.post(f"{link}/answers", json={"1": ["1"]}) for _ in range(1000))
    at, refusal = next((at, reply) for at, reply in enumerate(replies) if reply.is_error)
    assert (refusal.status_code, refusal.headers["retry-after"]) == (429, "1") and at >= 95
    assert student.post(f"{other}/answers", json={"1": ["1"]}).status_code == 200


def test_an_allowance_comes_back_with_time(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", iter([0, 0, 0.5, 1.5]).__next__)
    rate = limits.Rate(limits.Allowance(2, 1))
    rate.take("a"), rate.take("a")
    with pytest.raises(HTTPException):
        rate.take("a")
    rate.take("a")
