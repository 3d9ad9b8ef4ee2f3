import pytest

from dress.cli.destinations import tasks
from dress.errors import UserError
from dress.inference.review.page import review_page


@pytest.fixture(autouse=True)
def among_documents(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.md", "b.md", "b.html", "old.rtf"):
        (tmp_path / name).write_text("Words.")
    (tmp_path / "review.html").write_text(review_page([]))


@pytest.mark.parametrize(
    ("name", "output", "review", "message"),
    [
        ("a.md", None, "b.md", "--review needs the name of a page"),
        ("a.md", None, "b.html", "would overwrite .*b.html, which is no review page"),
        ("a.md", "a.html", None, "wrong suffix"),
        ("old.rtf", None, None, "Save it as .docx"),
    ],
)
def test_what_would_harm_a_document_is_refused(tmp_path, name, output, review, message):
    with pytest.raises(UserError, match=message):
        tasks([name], None, output, review and tmp_path / review)


def test_an_earlier_page_is_replaced(tmp_path):
    assert tasks(["a.md"], None, "a.txt", tmp_path / "review.html")[0].format == "markdown"
