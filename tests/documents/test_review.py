"""The review page, in Chromium."""

from pathlib import Path

import pytest

from tests import browsers
from tests.documents.letters import runs, write_letter


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with browsers.chromium(tmp_path_factory.mktemp("downloads")) as browser:
        yield browser


def opened(browser):
    page = browser.new_page()
    page.goto(Path("review.html").resolve().as_uri())
    return page


def saved(page, name):
    with page.expect_download() as download:
        page.keyboard.press("s")
    download.value.save_as(Path(name).resolve())
    return Path(name)


def test_the_keyboard_takes_a_letter_to_its_final_form(browser, simplify):
    write_letter("in.docx")
    simplify("in.docx", "--review", "review.html")
    page = opened(browser)
    page.keyboard.press("e")
    page.keyboard.type(" Or ⟦9⟧")
    assert "Keep, in order" in page.inner_text("#s1 .problem")
    page.fill("#s1 textarea", "Buy a ⟦1⟧permit⟦2⟧ for <5 cars.")
    page.close()
    page = opened(browser)
    for key in "ra":
        page.keyboard.press(key)
    assert page.inner_text("#progress") == "3 of 3 decided"
    assert runs(saved(page, "final.docx"))[1:] == [
        ("Normal", "Buy a permit for <5 cars. You must purchase it today.", ["permit", "purchase"]),
        ("List Bullet", "Ask us regarding the fees.", []),
        ("Normal", "We charge for more cars.", []),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "in.md",
            b"> We purchase **red\r\n> ink** and 5*3 additional\r\n> pens. It is </script>.\r\n",
        ),
        ("in.html", b"<p>We purchase <a href=a>ink</a> &amp; pens for \xa35.</p>\x80"),
    ],
)
def test_accepting_all_gives_what_the_command_writes(browser, simplify, name, content):
    Path(name).write_bytes(content)
    simplify(name, "--review", "review.html", "--output", "out")
    page = opened(browser)
    page.click("#rest")
    assert saved(page, "final").read_bytes() == Path("out").read_bytes() != content


def test_a_doubtful_change_is_marked_and_waits(browser, simplify):
    Path("in.txt").write_text("You must pay the whole fee by 5 pm. We purchase it.")
    simplify("in.txt", "--review", "review.html", easier={" by 5 pm": "", "purchase": "buy"})
    page = opened(browser)
    page.click("#rest")
    assert page.inner_text(".doubtful > .note") == "Doubtful: it leaves out '5'."
    assert page.inner_text("#progress") == "1 of 2 decided, 1 doubtful left"
