"""Users' text stays text, and tables stay on the page."""

import csv
import html
import io
import re
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dress.reporting.marking import mark_changes
from dress.reporting.tables import latex, markdown, spreadsheet
from dress.reporting.tables.claims import verdict
from dress.reporting.tables.latex_text import escape
from dress.reporting.tables.model import Block, Table, columns, number, text
from tests.reporting.typesetting import typeset

AWKWARD = [
    r"50% & a_b \input{x} {{ $x^2$ ~ #1",
    "[1cm] starts a row",
    "*starts a row",
    "<script>alert(1)</script> | &amp; `code` _it_ **b** [a](b)",
    "=1+1",
    "naïve Łódź ǫ þ 中文 😀 مرحبا \u200b",
    "https://example.org/" + "WM" * 60,
]


def table_of(texts, caption="Caption"):
    rows = [[text(each), number(-1.5, spread=0.25, stars="*")] for each in texts]
    blocks = [Block(texts[0], rows, {"Dataset": texts[0]})]
    return Table(caption, columns(["Name"], ["Score"]), blocks, list(texts))


@pytest.mark.parametrize("options", ["10pt", "12pt", "twocolumn"])
def test_any_text_compiles_and_stays_on_the_page(tmp_path, options):
    letters = "".join(map(chr, [*range(1, 0x250), *range(0x2000, 0x2070)]))
    texts = [*AWKWARD, string.punctuation * 3, "word " * 3000, "中" * 3000]
    texts += [letters[start : start + 50] for start in range(0, len(letters), 50)]
    fragments = [latex.render(table_of([each], each), "one") for each in AWKWARD]
    shown = typeset(tmp_path, [*fragments, latex.render(table_of(texts), "all")], options)
    for expected in ["50% & a", r"\input{x}", "$x", "[1cm] starts", "*starts", "[U+4E2D][U+6587]"]:
        assert expected in shown


def test_a_long_wide_table_continues_and_loses_no_row(tmp_path):
    cells = [number(10.25, spread=1.75)] * 6
    rows = [
        [text(f"System{index}x (released)"), text("released output"), *cells] for index in range(90)
    ]
    blocks = [Block("First", rows[:10]), Block("Second", rows[10:])]
    table = Table("Long", columns(["System", "Origin"], list("ABCDEF")), blocks, ["The note."])
    shown = typeset(tmp_path, [latex.render(table, "long")])
    assert re.findall(r"System(\d+)x", shown) == [str(index) for index in range(90)]
    assert shown.count("1.75") == 90 * 6
    assert "Table 1 (continued)" in shown
    assert "The note." in shown


@given(st.text())
def test_escaped_latex_is_one_line_of_ascii_with_balanced_braces(content):
    escaped = escape(content)
    assert re.fullmatch(r"[ -~]*", escaped)
    bare = re.sub(r"\\[^a-zA-Z]", "", escaped)
    assert bare.count("{") == bare.count("}")
    assert not set(bare) & set("%&#_")


@given(
    st.sampled_from(AWKWARD)
    | st.text(string.ascii_letters[:3] + string.punctuation + " ", min_size=1)
)
def test_markdown_shows_the_text_itself(content):
    content = " ".join(f"{content} x".split())
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = parser.render(markdown.render(table_of([content], f"Of {content}")))
    for tag in ("p", "strong", "td", "li"):
        inside = re.search(f"<{tag}>(.*?)</{tag}>", page, re.DOTALL)[1]
        assert "<" not in inside
        assert " ".join(html.unescape(inside).split()).removeprefix("Of ") == content


def test_markdown_columns_line_up():
    shown = markdown.render(table_of(["a", "a longer name", "naïve"]))
    assert len({len(line) for line in shown.splitlines() if line.startswith("|")}) == 1


def test_csv_has_plain_numbers_and_no_formula():
    rendered = spreadsheet.render(table_of(['=a,"b"\nc']), "@home")
    assert list(csv.DictReader(io.StringIO(rendered))) == [
        {
            "Dataset": '\'=a,"b"\nc',
            "Name": '\'=a,"b"\nc',
            "Score": "-1.50",
            "Score sd": "0.25",
            "Score significance": "*",
            "Scenario": "'@home",
        }
    ]


def test_a_number_that_rounds_to_zero_has_no_sign():
    assert [number(value, "+.2f").text for value in (-0.001, 0.0, -0.01)] == [
        "0.00",
        "0.00",
        "-0.01",
    ]


@given(st.text("aAb .,'\"()中"), st.text("aAb .,'\"()中"))
def test_marked_pieces_add_up_to_both_lines(source, output):
    pieces = mark_changes(source, output)
    assert "".join(piece.source for piece in pieces) == source.rstrip()
    assert "".join(piece.output for piece in pieces) == output.rstrip()


def test_case_spacing_and_bracket_spelling_are_no_change():
    pieces = mark_changes("the vessel -LRB- old -RRB- sank , sadly .", "The ship (old) sank.")
    changes = [(kind, new, old) for kind, new, old in pieces if kind != "same"]
    assert changes == [("substituted", " ship", " vessel"), ("deleted", "", " , sadly")]


@pytest.mark.parametrize(
    ("interval", "if_rising", "if_falling"),
    [
        ([0.1, 2], "holds", "reversed"),
        ([-2, -0.1], "reversed", "holds"),
        ([0, 2], "not shown", "not shown"),
        (None, "not shown", "not shown"),
    ],
)
def test_a_claim_needs_its_whole_interval(interval, if_rising, if_falling):
    assert (verdict(interval, True), verdict(interval, False)) == (if_rising, if_falling)
