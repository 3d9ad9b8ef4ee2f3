import io
import json
import os
import pty
import random
import sys
import zipfile
from pathlib import Path

import docx
import pytest

from dress.inference.formats.document import packed
from dress.inference.formats.opening import read_document
from tests.documents.letters import runs, write_letter

# «a|b» is a in the input and b in the output.
CASES = {
    "text": [
        "See [the timetable](times.html) for «additional|more» facts «regarding|about» it.\n",
        'Consult <a href="guide.html">the user guide</a> for «additional|more» facts.\n',
        "    return purchase + tax\n\tYou may «purchase|buy» it.\n",
    ],
    "markdown": [
        "---\ntitle: You may purchase it.\n---\n# You may purchase it.\n",
        "```\nYou may purchase it.\n```\n\n    You may purchase it.\n",
        "> **Note:** You may «purchase|buy» `a_b` in the box«, which is|. It is» red.\n",
        "- [x] You may «purchase|buy» [it](a 'b').\n1. You may **purchase** it.\n",
        "| We purchase it. | b |\n|-|-|\n| We «purchase|buy» it. | We «purchase|buy» it. |\n",
        "We «purchase|buy» a box«,|.»[^1] «which|It» is red.[^2]\n\n[^1]: We «purchase|buy» it.\n",
        "You may [purchase it].\n\n[purchase it]: /purchase\n",
        "We «purchase|buy» a box, and *a* box costs 5 \\* 3 at most.\n",
    ],
    "html": [
        "<h1>We purchase it.</h1><script>a = 'We purchase it.'</script><pre>We purchase it.</pre>",
        "<p title='purchase'>We are <b>unable</b> to «purchase|buy» ink &amp; H<sub>2</sub>O.<p>",
        "<li><em>We «purchase|buy» it for &pound;5.</em><li lang=fr>We purchase it.",
        "<p>We «purchase|buy» it.<sup><a href=#n>1</a></sup> We <code>purchase</code> it.</p>",
    ],
    "wrapped": [
        "Dear Mr Hughes,\n\n> Could you tell me whether I need to «purchase\n> a |buy a\n> »"
        "ticket for the «additional|more» journey, and«\n>|» how?\n\nYours,\nAnn\n",
    ],
}
WORDS = [
    *["You", "may", "purchase", "it.", "£5", "é", "**bold**", "*", "_a_", "`a. B`", "[a](b)", "]"],
    *["<b>", "</b>", "<p>", "<br>", "<!-- a -->", "&amp;", "&", "\\*", "|", "[^1]", "~~a~~", "\t"],
    *["\n", "\n\n", "\n> ", "\n- ", "\n1. ", "\n# ", "  \n", "\n    ", "\n|-|-|\n", "<http://a.b>"],
]
TYPES = b"<Types/>"


def side(case, index):
    pieces = case.replace("»", "«").split("«")
    return "".join(x.split("|")[index] if at % 2 else x for at, x in enumerate(pieces))


@pytest.mark.parametrize(("kind", "case"), [(k, case) for k in CASES for case in CASES[k]])
def test_only_prose_changes(simplify, kind, case):
    Path("in").write_text(side(case, 0))
    assert simplify("in", "--format", kind).out == side(case, 1)


@pytest.mark.parametrize("kind", ["text", "wrapped", "markdown", "html"])
def test_a_model_that_copies_changes_nothing(simplify, kind):
    chance = random.Random(0)
    for _ in range(25):
        source = " ".join(chance.choices(WORDS, k=40)) + "\n"
        Path("in").write_text(source)
        assert simplify("in", "--format", kind, easier={}).out == source
        simplify("in", "--format", kind)


def test_a_model_that_copies_changes_no_run(simplify):
    chance, letter = random.Random(0), docx.Document()
    for _ in range(50):
        paragraph = letter.add_paragraph()
        for word in chance.choices(WORDS, k=12):
            paragraph.add_run(f"{word} ").bold = chance.choice([None, None, True])
    letter.add_paragraph("This zebra makes sure that the file is written anew.")
    letter.save("in.docx")
    simplify("in.docx", "--output", "same.docx", easier={})
    assert Path("same.docx").read_bytes() == Path("in.docx").read_bytes()
    simplify("in.docx", "--output", "out.docx", easier={"zebra": "horse"})
    before, after = (
        [(run.text, run.bold) for each in read.paragraphs[:-1] for run in each.runs]
        for read in (letter, docx.Document("out.docx"))
    )
    assert before == after


def test_a_letter_keeps_its_formatting_and_says_what_stayed(simplify):
    write_letter("in.docx")
    printed = simplify("in.docx", "--output", "out.docx", "--json")
    assert runs("out.docx") == [
        ("Heading 1", "You may purchase a permit.", []),
        (
            "Normal",
            "You may buy a parking permit for more cars & vans. You must purchase it today.",
            ["parking permit", "purchase"],
        ),
        ("List Bullet", "Ask us about the fees.", []),
        ("Normal", "We charge for more cars.", []),
    ]
    assert json.loads(printed.out.splitlines()[1]) == {
        "source": "You must purchase it today.",
        "output": "You must purchase it today.",
        "kept": "the model's version loses the marked words 'purchase'",
        "retried": None,
        "meaning": None,
        "file": "in.docx",
        "paragraph": 2,
    }
    assert printed.err.startswith("3 sentences changed, 1 kept; reading grade ")


def test_links_notes_fields_and_tracked_changes_stay_in_their_places(simplify):
    def run(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    body = (
        f'<w:p>{run("We «purchase|buy» a box«,|.»")}<w:r><w:footnoteReference w:id="1"/></w:r>'
        f'{run(" «which|It» is on ")}<w:hyperlink w:anchor="a">{run("this page")}</w:hyperlink>'
        f"{run('.')}</w:p><w:p>{run('We ')}<w:ins>{run('purchase')}</w:ins>{run(' it.')}</w:p>"
        f"<w:p><w:fldSimple>{run('We purchase it.')}</w:fldSimple></w:p>"
    )
    xml = f'<w:document xmlns:w="w"><w:body>{side(body, 0)}</w:body></w:document>'.encode()
    Path("in.docx").write_bytes(packed({"[Content_Types].xml": TYPES, "word/document.xml": xml}))
    simplify("in.docx", "--output", "out.docx")
    assert side(body, 1) in zipfile.Path("out.docx", "word/document.xml").read_text()


def test_an_archive_is_measured_before_it_is_unpacked(simplify, monkeypatch):
    monkeypatch.setattr("dress.inference.formats.word_file.MAX_UNPACKED_BYTES", 1000)
    Path("in.docx").write_bytes(packed({"a": bytes(1001)}))
    assert "in.docx unpacks to 1,001 bytes" in simplify("in.docx", "--json", status=2).err


def test_a_folder_comes_back_as_it_was_saved(simplify):
    Path("in/sub").mkdir(parents=True)
    saved = {
        "a.md": "\ufeffWe purchase it.\r\n".encode(),
        "sub/b.html": b"<p>We purchase it.<p>\xa3",
    }
    for name, content in {**saved, "~$c.docx": b""}.items():
        Path("in", name).write_bytes(content)
    simplify("in", "--output", "out")
    for name, content in saved.items():
        assert Path("out", name).read_bytes() == content.replace(b"purchase", b"buy")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.md --output link.md", "link.md is an input"),
        ("a.md --review a.md", "a.md is an input"),
        ("a.md --output .", "a.md is an input"),
        ("a.md link.md", "need --output"),
        ("a.md --output b --review b", "written twice"),
        ("a.md --output b.docx", "wrong suffix"),
    ],
)
def test_nothing_is_overwritten(simplify, arguments, message):
    Path("a.md").write_text("We purchase it.")
    os.link("a.md", "link.md")
    assert message in simplify(*arguments.split(), status=2).err
    assert Path("a.md").read_text() == "We purchase it."


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("docx", b"PK\x03\x04 cut", "is damaged"),
        ("docx", b"\xd0\xcf\x11\xe0", "is encrypted"),
        ("docx", packed({"[Content_Types].xml": TYPES}), "is not a Word document"),
        ("docx", packed({"[Content_Types].xml": b"<a>" * 300}), "nested past"),
        ("docx", packed(dict.fromkeys(map(str, range(5001)), b"")), "5,001 parts"),
        ("html", b"<div>" * 300, "line 1: nested past"),
        ("html", b"<p>\n<!-- a", "line 2: a tag, comment or script is never closed"),
        ("markdown", b">" * 300 + b" a", "line 1: nested past"),
        ("markdown", b"a" * (5 * 1024**2 + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(kind, content, message):
    with pytest.raises(ValueError, match=f"^mine.*{message}"):
        read_document(io.BytesIO(content), "mine", kind)


def test_colour_is_only_for_a_terminal(simplify, monkeypatch):
    Path("in").write_text("We purchase it.")
    assert simplify("in", "--changes").out == "We [-purchase-]{+buy+} it.\n"
    reader, writer = pty.openpty()
    with open(writer, "w") as terminal, open(reader, "rb", 0) as screen, monkeypatch.context() as m:
        m.delenv("NO_COLOR", raising=False)
        m.setattr(sys, "stdout", terminal)
        simplify("in", "--changes")
        assert b"\033[32m{+buy+}" in screen.read(100)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("page.md", "eligible to purchase", "eligible to buy"),
        ("page.html", "to collect", "to take"),
        ("leaflet.txt", "Avoid alcohol while", "Avoid alcohol when"),
        ("benefits.txt", "notify", "tell"),
    ],
)
def test_a_sample_changes_only_where_the_model_does(simplify, shared, name, old, new):
    path = shared / "cases/documents" / name
    assert simplify(path, easier={old: new}).out == path.read_text().replace(old, new)
