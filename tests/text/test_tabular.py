import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dress.errors import UserError
from dress.text.tabular import read_table

COLUMNS = {"item": ["sentence id"], "text": [], "note": []}


def read(folder, text, encoding="utf-8"):
    path = folder / "table.csv"
    path.write_bytes(text.encode(encoding))
    return read_table(path, COLUMNS, optional=["note"])


@pytest.mark.parametrize(
    "text",
    [
        'item,text\n1,"a, b"\n2,café\n',
        "Text;ITEM\r\na, b;1\r\n;\r\n\r\ncafé;2",
        "sep=|\nitem|text\n1|a, b\n2|café\n",
        "My items, by date\n\nSentence_ID\tother\ttext\n1\t\ta, b\n2\tx\tcafé\t\t\n",
        ' item , text \n1, "a, b"\nitem,text\n 2 , café \n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    rows = read(tmp_path, text, encoding)
    assert [(row["item"], row["text"], row["note"]) for row in rows] == [
        ("1", "a, b", ""),
        ("2", "café", ""),
    ]


def test_a_quoted_tsv_cell_may_hold_a_tab(tmp_path):
    assert read(tmp_path, 'item\ttext\n1\t"a\tb"\n')[0]["text"] == "a\tb"
    assert read(tmp_path, 'item\ttext\n"a\tb"\n')[0]["text"] == 'b"'


def test_a_row_knows_the_line_that_it_starts_on(tmp_path):
    rows = read(tmp_path, 'Title\nitem,text\n1,"two\nlines"\n\n2,b\n')
    assert [(row.line, row["text"]) for row in rows] == [(3, "two\nlines"), (6, "b")]


@pytest.mark.parametrize(
    "texts", [['"Go," he said.', "b"], ['"It opens', 'and closes."'], ['"All."', 'a "b" c']]
)
def test_quotes_are_text_in_a_tsv_file_that_a_script_wrote(tmp_path, texts):
    rows = read(tmp_path, "item\ttext\n" + "".join(f"1\t{text}\n" for text in texts))
    assert [row["text"] for row in rows] == texts


@given(
    st.lists(st.text('ab ,;|"\né', min_size=1).map(str.strip), min_size=1, max_size=4),
    st.sampled_from("\t,;|"),
)
def test_what_a_spreadsheet_writes_comes_back(tmp_path_factory, texts, separator):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("item", "text"), *enumerate(texts)])
    assert [row["text"] for row in read_table(path, COLUMNS, ["note"])] == texts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "is empty"),
        ("Title\ntext,other\n", r"line 2: the header has no column named 'item' \(or sentence id"),
        ("item,text,Text\n", "line 1: two columns are named 'text'"),
        ("item,text\n1,a, b\n", "line 2: 3 cells, but the header has 2"),
        ('item,text\n1,a\n2,"open\n3,c\n', "line 3: a cell's double quotes do not match"),
    ],
)
def test_a_fault_names_its_line(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, text)
