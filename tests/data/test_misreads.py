"""Files that invite a wrong reading give the right pairs or a message. All text is generated."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dress.config.corpora import Columns
from dress.data.pairs import read_pairs
from dress.errors import UserError

HARD, EASY, OTHER = "The cat sat on the mat.", "The cat sat.", "A cat sat."
ROW = f"{HARD},{EASY}"


@pytest.fixture
def read(tmp_path):
    def call(content, **columns):
        is_json = isinstance(content, dict)
        (tmp_path / "pairs").write_text(json.dumps(content) if is_json else content)
        layout = "jsonl" if is_json else "table"
        pairs = read_pairs(layout, [tmp_path / "pairs"], Columns(**columns) if columns else None)
        return [(pair.source, *pair.references) for pair in pairs]

    return call


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (f"complex,simple\n{ROW}\nsimple,complex\n{EASY},{HARD}\n", 2),
        (f"complex,simple\n{ROW}\n\ufeffID,Target,Source\n7,{EASY},{HARD}\n", 2),
        (f"Original,Simplified\ncomplex,simple\n{ROW}\n", 1),
        (f"Original,Simplified\n\nid,simple,complex\n1,{EASY},{HARD}\n", 1),
        (f"complex,simple,document\n{ROW}\n{ROW},cats\n{HARD}, {EASY},cats\n", 3),
        (f'id, complex, simple, doc\n1,"{HARD}", {EASY}, cats\n', 1),
        (f"source,target,note\n{ROW},It is about a cat on a mat.\n", 1),
        ({"source": HARD, "target": EASY, "references": [EASY]}, 1),
    ],
)
def test_each_row_is_read_by_the_header_above_it(read, content, count, caplog):
    assert read(content) == [(HARD, EASY)] * count
    assert not caplog.text


@pytest.mark.parametrize(
    "content",
    [
        f"complex,ref,ref_b\n{ROW},{OTHER}\n",
        f"Simple B,complex,Simple A\n{OTHER},{ROW}\n",
        f'complex,simple\n{HARD},"{[EASY, OTHER]}"\n',
        f'complex,simple\n{HARD},"{(EASY, OTHER)}"\n',
        f"complex,simple\n{HARD},\"['{EASY}'\n '{OTHER}']\"\n",
        f"complex\tsimple\n{HARD}\t{json.dumps([EASY, OTHER])}\n",
        {"complex": HARD, "ref": EASY, "ref_b": OTHER},
        {"complex": HARD, "simple": str([EASY, OTHER])},
    ],
)
def test_several_references_are_all_found(read, content):
    assert read(content) == [(HARD, EASY, OTHER)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"complex,simple\n{ROW}\nThe dog ran to th", "line 3: only 1 .* cut off"),
        (f"complex,simple\nThe cat sat on\nthe mat.,{EASY}\n", "line 2: only 1 .* two lines"),
        (f"complex\tsimple\nThe cat sat on\nthe mat.\t{EASY}\n", "line 2: only 1"),
        (f"complex,simple,doc\n{HARD},The cat\nsat.,cats\n", "line 2: only 2"),
        (f"complex,simple,doc\n{ROW}\nAs it rained, we left.,We left.\n", "line 3: the ',' after"),
        (f"complex,simple,doc\n{HARD},So, it sat.,\n", "after 'So' seems to cut"),
        ("complex;simple;doc\nit rained ; we left .;we left .\n", "the ';' after 'it rained'"),
        ("complex,simple,doc\nIt cost 1,200 pounds.,It cost much.\n", "after 'It cost 1'"),
        (f"source,sentence,simple\nwiki,{ROW}\n", "'source' holds 'wiki'.* in 'sentence'"),
        (f"src,input,tgt\nThe Daily News,{ROW}\n", "'src' holds .* in 'input'"),
        (f"source,line,simple\nCat,{ROW}\n", "'source' holds 'Cat'"),
        ("source,text,simple\nwiki,Commence forthwith.,Start now.\n", "in 'text'"),
        (f"complex,easy,target\n{ROW},young readers\n", "'target' holds .* in 'easy'"),
        ({"source": "wiki", "text": HARD, "simple": EASY}, "'source' holds 'wiki'.* in 'text'"),
        ({"complex": HARD, "simple": EASY, "references": ["Lee 2001"]}, "'references' holds"),
        (f'complex,simple\n"{HARD.split()}",{EASY}\n', "line 2: the complex side is a list"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(read, content, message):
    with pytest.raises(UserError, match=f"pairs.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"complex,simple\n{ROW}\n{HARD},The ca", "pairs seems to be cut off"),
        (f"complex,simple,simple_alt\n{ROW},{OTHER}\n", "pairs: 'simple_alt' is not read"),
        ({"source": HARD, "target": OTHER, "references": [EASY]}, "pairs: 'target' is not read"),
    ],
)
def test_text_that_may_be_lost_is_warned_of(read, content, message, caplog):
    assert read(content)[0] == (HARD, EASY)
    assert message in caplog.text


def test_a_table_given_as_a_parallel_file_is_warned_of(tmp_path, caplog):
    (tmp_path / "a").write_text(HARD)
    (tmp_path / "b").write_text(f"{EASY}\t{OTHER}")
    read_pairs("parallel", [tmp_path / "a", tmp_path / "b"])
    assert "b: tabs are read as spaces" in caplog.text


def test_named_columns_settle_a_doubt_and_numbered_ones_take_no_header(read):
    content = f"source,sentence,simple\nwiki,{ROW}\n"
    assert read(content, complex="sentence", simple="simple") == [(HARD, EASY)]
    assert read(content, complex="source", simple="simple") == [("wiki", EASY)]
    with pytest.raises(UserError, match="line 1 is a header"):
        read(f"complex,simple\n{ROW}\n", complex=1, simple=2)


WORDS = st.sampled_from(["cat", "So,", "a;", "1,200", "7", '"', "U.S.", "it.", "(b)", "|"])
TEXTS = st.lists(WORDS, min_size=1, max_size=4).map(lambda words: " ".join(["The cat", *words]))


@given(st.lists(st.tuples(TEXTS, TEXTS, TEXTS), min_size=1, max_size=3), st.sampled_from("\t,;|"))
def test_a_table_that_a_program_wrote_is_never_refused(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("source", "target", "note"), *rows])
    pairs = read_pairs("table", [path])
    assert [(pair.source, *pair.references) for pair in pairs] == [row[:2] for row in rows]
