"""The raters' form, in Chromium and Firefox. All text and ratings are generated."""

import pytest

from dress.evaluation.ratings.sheets import FORM, export, import_sheets, sample
from tests import browsers
from tests.browsers import until

PROGRESS = "document.querySelector('#progress').textContent"
IS_COVERED = """(() => {
  const item = document.activeElement.closest(".item");
  const footer = document.querySelector("footer");
  const [top, box, bottom] = [item.parentNode.firstElementChild, item, footer]
    .map((each) => each.getBoundingClientRect());
  return box.top < top.bottom - 1 || box.bottom > bottom.top + 1;
})()"""


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, downloads):
    with getattr(browsers, request.param)(downloads / request.param) as browser:
        yield browser


@pytest.fixture
def key(tmp_path):
    sources = [f"Ferry {n} crosses the wide and busy river at dawn. " * 4 for n in range(2)]
    systems = {name: [f"Ferry {name} sails."] * 2 for name in "ABC"}
    key, groups = sample(sources, systems, 2, seed=hash(tmp_path))  # a draft of its own
    export(tmp_path, key, groups)
    return key


@pytest.fixture
def open_form(browser, key, tmp_path):
    def call():
        page = browser.new_page()
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto((tmp_path / FORM).as_uri())
        return page

    return call


def test_two_tabs_share_a_draft_and_its_file_imports(open_form, key, downloads):
    tabs, expected = [open_form(), open_form()], {}
    for number, item in enumerate(key.items):
        tab = tabs[number % 2]
        tab.bring_to_front()
        expected[item] = dict.fromkeys(["Fluency", "Adequacy", "Simplicity"], number % 5 + 1)
        for aspect, score in expected[item].items():
            tab.click(f"[name='{item} {aspect.lower()}'][value='{score}']")
    assert open_form().evaluate(PROGRESS) == "6 of 6 rated"
    first = tabs[0]
    first.bring_to_front()
    until(lambda: first.evaluate(PROGRESS) == "6 of 6 rated")
    first.click("[name=rater]")
    first.keyboard.press("r")
    earlier = set(downloads.glob("*/*"))
    first.click("#save")
    saved = until(
        lambda: [
            path
            for path in downloads.glob("*/*")
            if path not in earlier and path.suffix in ("", ".csv") and path.stat().st_size
        ]
    )
    assert {each.item: each.scores for each in import_sheets(key, saved).ratings} == expected


def test_no_bar_covers_the_item_that_has_the_focus(open_form, key):
    page = open_form()
    page.click("#next")
    steps = 3 * len(key.items) - 1
    for keys in ["Tab"] * steps + ["Shift+Tab"] * steps:
        page.keyboard.press("Space")  # so that each question is one stop
        page.keyboard.press(keys)
        assert not page.evaluate(IS_COVERED)
