"""Each flow, in Chromium."""

import re
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

EVERY_KIND = ("cnn-size/layer", "hmm/viterbi", "hmm/estimate", "cnn-forward/pipeline", "activations/graph")
EVERY_KIND += ("activations/why-relu", "activations/dead-units", "cnn-forward/layer-order", "detection/nms")


def click(page, role, **naming):
    """A control shows before the page's script has run, and until then it may do nothing."""
    control = page.get_by_role(role, **naming).first
    control.wait_for()
    page.wait_for_load_state()
    control.click()
    page.wait_for_load_state()


def press(page, name):
    click(page, "button", name=name, exact=True)


def follow(page, name):
    click(page, "link", name=name)


def see(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def set_seed(page):
    page.get_by_text("set the seed").click()
    page.locator("[name=seed]").fill("1")


def downloaded(page, name):
    with page.expect_download(timeout=60_000) as download:
        follow(page, name)
    return Path(download.value.path()).read_bytes()


def test_signing_in_and_out(page, server, audit):
    page.goto("/")
    page.get_by_label("Secret").fill("a guess")
    press(page, "Sign in")
    see(page, "That is not the secret")
    audit(page, "sign-in")
    page.goto(server.link)
    expect(page.get_by_role("heading", name="Quizzes")).to_be_visible()
    assert server.secret not in page.url + page.content() + str(page.context.cookies())
    audit(page, "home-first")
    cookies = page.context.cookies()
    press(page, "Sign out")
    see(page, "Instructor sign-in")
    page.context.add_cookies(cookies)
    assert page.goto("/catalogue").status == 401


def test_browsing_the_catalogue_and_solving_my_numbers(instructor, audit):
    page = instructor
    follow(page, "Catalogue")
    page.get_by_role("searchbox").fill("cnn-size")
    press(page, "Search")
    page.wait_for_url("**q=cnn-size")
    audit(page, "catalogue")
    page.locator("a[href='/catalogue/cnn-size/network']").click()
    first = page.locator(".content").first.inner_text()
    audit(page, "sample")
    press(page, "Another one")
    expect(page.locator(".content").first).not_to_have_text(first, use_inner_text=True)
    follow(page, "Solve my numbers")
    expect(page.locator(".entry").first).to_be_visible()
    for left in reversed(range(page.locator(".entry").count())):
        press(page, "Remove")
        expect(page.locator(".entry")).to_have_count(left)
    press(page, "Add conv")
    page.locator("[name='layers.0.filters']").fill("96")
    page.locator("[name='input']").fill("227 x 227 x 3")
    press(page, "Solve")
    expect(page.get_by_role("alert")).to_contain_text("kernel")
    page.locator("[name='layers.0.kernel']").fill("11")
    page.locator("[name='layers.0.stride']").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".result")).to_contain_text(re.compile(r"55 × 55 × 96"))
    audit(page, "solve")


def test_building_an_exam_redrawing_and_downloading(instructor, audit):
    page = instructor
    follow(page, "New quiz")
    page.get_by_role("radio", name="Exam").check()
    page.get_by_label("Topic or template").select_option("convolution")
    page.get_by_label("How many", exact=True).fill("2")
    press(page, "Add a topic or template")
    page.get_by_label("Topic or template").last.select_option("knn/classify")
    page.get_by_label("How many", exact=True).last.fill("1")
    page.get_by_label("Points each").last.fill("5")
    page.get_by_label("Title", exact=True).fill("Midterm <b>1</b>")
    set_seed(page)
    page.get_by_label("My class").check()
    page.locator("[name=roster]").set_input_files(
        {"name": "c.csv", "mimeType": "text/csv", "buffer": b"Name,ID\nA,1\nB,1\n"}
    )
    press(page, "Make it")
    expect(page.get_by_role("alert")).to_contain_text("rows 2 and 3")
    audit(page, "builder")
    roster = b"Name,ID\nAda Okafor,00417\nBo Lindqvist,00533\n"
    page.locator("[name=roster]").set_input_files({"name": "c.csv", "mimeType": "text/csv", "buffer": roster})
    press(page, "Make it")
    expect(page.get_by_role("heading", level=1)).to_have_text("Midterm <b>1</b>")
    expect(page.locator("#q3")).to_contain_text("5 marks")
    old, before = page.locator("main > p code").inner_text(), page.locator("#q3 > .content").inner_html()
    audit(page, "quiz")
    follow(page, "Redraw question 3")
    audit(page, "redraw")
    press(page, "Redraw it")
    see(page, "Every paper has a new code")
    assert page.locator("#q3 > .content").inner_html() != before

    follow(page, "Papers")
    page.get_by_text("Add students or versions").click()
    page.get_by_label("Name", exact=True).fill("Chen Wei")
    audit(page, "papers")
    press(page, "Add")
    see(page, "now has 3 papers")
    follow(page, "Download")
    audit(page, "download")
    assert b'title = "Midterm <b>1</b>"' in downloaded(page, "Get the blueprint")
    press(page, "Get papers and keys")
    see(page, "Safe to hand out")
    audit(page, "files")
    assert downloaded(page, "All papers").startswith(b"%PDF") and downloaded(page, "Class key").startswith(b"%PDF")
    follow(page, "Back")
    press(page, "Get the LMS file")
    assert b"<quiz>" in downloaded(page, "XML file")

    follow(page, "Quizzes")
    audit(page, "home")
    page.get_by_role("searchbox").fill(old.lower().replace("-", ""))
    page.keyboard.press("Enter")
    see(page, "This paper was replaced")
    audit(page, "paper")
    follow(page, "Questions")
    follow(page, "Delete this quiz")
    page.get_by_label("cannot be undone").check()
    audit(page, "delete")
    press(page, "Delete")
    see(page, "Deleted: The quiz")
    assert page.goto(f"/papers/{old}").status == 404
    audit(page, "not-found")


def test_long_work_shows_progress_blocks_nobody_and_can_be_stopped(instructor, server, audit):
    page, before = instructor, server.api("GET", "/quizzes")
    page.goto("/new?pick=all")
    page.get_by_label("How many", exact=True).fill("400")
    page.locator("[name=versions]").fill("400")
    set_seed(page)
    press(page, "Make it")
    expect(page.locator("#stage")).to_have_text(re.compile(r"Drawing: \d+ of \d+"))
    audit(page, "progress")
    meanwhile = server.api("POST", "/quizzes", {"topics": ["cnn-size"], "n": 1})
    press(page, "Stop")
    see(page, "It was stopped")
    assert [each["code"] for each in server.api("GET", "/quizzes")] == [
        meanwhile["code"],
        *(each["code"] for each in before),
    ]


def test_marking_correcting_and_the_report(instructor, make_quiz, audit):
    page, quiz = instructor, make_quiz("cnn-size/layer")
    page.goto(f"/quizzes/{quiz.code}/marks")
    sheet = f"paper,1,3\n{quiz.papers[1]},{quiz.keys(1)['1']},<i>Fewer</i> weights\n{quiz.papers[2]},3-Apr,-\n"
    page.get_by_label("Filled-in sheet").set_input_files(
        {"name": "ta.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
    )
    press(page, "Mark the sheet")
    see(page, "looks like a date")
    audit(page, "marks")
    follow(page, "Chen Wei, 1")
    page.get_by_label("Answer to 1", exact=True).fill(
        quiz.versions[2]["questions"][0]["parts"][0]["mistakes"][0]["answer"]
    )
    for label, key in list(quiz.keys(2).items())[1:-1]:
        page.keyboard.press("Enter")
        expect(page.get_by_label(f"Answer to {label}", exact=True)).to_be_focused()
        page.keyboard.type(key)
    press(page, "Save and mark")
    see(page, "HIDDEN-DIAGNOSIS")
    expect(page.locator(".score")).to_have_text("2 of 8")
    audit(page, "responses")

    follow(page, "Marks")
    follow(page, "Mark written answers")
    see(page, "<i>Fewer</i> weights")
    page.get_by_label("Points for Bo Lindqvist").fill("9")
    press(page, "Save the points")
    expect(page.get_by_role("alert")).to_contain_text("0 to 4")
    audit(page, "written")
    page.get_by_label("Points for Bo Lindqvist").fill("3")
    press(page, "Save the points")
    see(page, "Every written answer is marked")
    assert [paper["score"] for paper in quiz.marks()["papers"]] == [5, 2]

    follow(page, "Corrections")
    page.get_by_label("Question or part").fill("1")
    page.get_by_label("What to do").select_option("full_marks")
    press(page, "Show what would change")
    expect(page.get_by_role("row", name="Chen Wei")).to_contain_text("4 of 8")
    audit(page, "correction")
    assert [paper["score"] for paper in quiz.marks()["papers"]] == [5, 2]
    page.get_by_label("Reason").fill("It was ambiguous")
    press(page, "Apply it")
    see(page, "changed the marks of 1 student")
    audit(page, "corrections")
    assert [paper["score"] for paper in quiz.marks()["papers"]] == [5, 4]
    follow(page, "Undo correction 1")
    page.get_by_label("Reason").fill("It was not")
    press(page, "Apply it")
    expect(page.locator(".tag", has_text="undone")).to_be_visible()

    follow(page, "Results")
    expect(page.locator(".figures")).to_contain_text("3.5")
    audit(page, "results")
    press(page, "Get the gradebook")
    assert downloaded(page, "XLSX file").startswith(b"PK")
    follow(page, "Back")
    follow(page, "Open the full report")
    see(page, "Results of 2 papers")


def test_practice_by_keyboard_alone(instructor, audit):
    page = instructor
    page.goto("/practice?pick=planted/sum")
    page.get_by_label("Title", exact=True).fill("Week 4")
    press(page, "Make the link")
    see(page, "ready to share")
    audit(page, "practice-links")
    link = page.locator(".shared a").first.get_attribute("href")
    page.context.clear_cookies()
    page.goto(link)

    def offset():
        return int(re.search(r"offset is (\d+)", page.inner_text("main"))[1])

    def answer(text):
        for _ in range(8):
            page.keyboard.press("Shift+Tab" if page.locator("#result").count() else "Tab")
            if page.locator(".box:focus").count():
                break
        with page.expect_navigation():
            page.keyboard.type(f"{text}\n")

    answer("twelve-ish")
    see(page, "has not used up a try")
    answer(58213000 + offset())
    see(page, "HIDDEN-DIAGNOSIS")
    assert "HIDDEN-SOLUTION" not in page.content() and str(73914000 + offset()) not in page.content()
    audit(page, "practice-again")
    answer(1)
    see(page, "HIDDEN-SOLUTION")
    audit(page, "practice-solved")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    answer(73914000 + offset())
    see(page, "That’s right")
    see(page, "1 of 2 right first time")


def fill_in(page, label, part):
    """Enter the printed key with the controls that the page offers."""
    place, key = page.locator(f"#part-{label}"), part["key"]
    if part["kind"] in ("choice", "choices"):
        for letter in key.split(", "):
            place.locator(f"[value={letter}]").check()
    elif place.locator("select").count():
        for menu, value in zip(place.locator("select").all(), re.split(", | → ", key), strict=True):
            menu.select_option(value)
    elif part["kind"] in ("written", "sequence"):
        place.get_by_role("textbox").fill("Fewer <b>weights</b>" if part["kind"] == "written" else key)
    else:
        for box, value in zip(place.locator(".box").all(), re.split("[ ×,;]+", key), strict=True):
            box.fill(value)


def test_a_quiz_taken_online(instructor, make_quiz, audit):
    page, quiz = instructor, make_quiz(*EVERY_KIND)
    manage = f"/quizzes/{quiz.code}/online"
    page.goto(manage)
    press(page, "Make the links")
    link = page.get_by_role("link", name="Open the link of Ada").get_attribute("href")
    assert f"Ada Okafor,00417,,{link}".encode() in downloaded(page, "All links")
    page.goto(link)
    see(page, "not open yet")
    audit(page, "waiting")
    page.goto(manage)
    press(page, "Open the quiz")
    see(page, "0 of 3")
    audit(page, "online")

    page.goto(link)
    page.locator("#part-1 .box").fill("1,2,3")
    press(page, "Save and review")
    see(page, "This cannot be read")
    for question in quiz.versions[0]["questions"]:
        for part in question["parts"]:
            fill_in(page, part["label"], part)
    expect(page.locator("#saving")).to_have_text("✓ All saved")
    page.route("**/answers", lambda route: route.abort())
    page.get_by_role("textbox").last.fill("Typed while the network was down")
    see(page, "Not saved yet")
    page.reload()
    expect(page.get_by_role("textbox").last).to_have_value("Typed while the network was down")
    page.unroute("**/answers")
    press(page, "Save and review")
    see(page, "Every question is answered and saved")
    audit(page, "take")

    page.goto(manage)
    press(page, "Close and mark")
    press(page, "Release the results")
    see(page, "Each link now shows")
    (paper,) = quiz.marks()["papers"]
    assert (paper["score"], paper["waiting"]) == (2 + 2 * len(EVERY_KIND), 1)
    page.goto(link)
    expect(page.get_by_role("textbox").last).to_have_value("Typed while the network was down")
    expect(page.locator(".score")).to_have_text("20 of 24")
    audit(page, "released")
