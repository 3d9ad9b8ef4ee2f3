import re
from collections import Counter

import pytest

from dress.config.corpora import Columns
from dress.data.pairs import read_pairs
from tests.support import ROOT

FILES = sorted((ROOT / "data" / "generated-pairs").glob("*.tsv"))


def rows(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("columns", [None, Columns(complex=1, simple=2)], ids=["found", "given"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_file_is_read_as_its_lines_say(path, columns):
    pairs = read_pairs("table", [path], columns)
    assert [[pair.source, *pair.references] for pair in pairs] == rows(path)
    assert all(len(row) == 2 and all(row) for row in rows(path))


def test_no_source_stands_twice_in_the_files():
    files = [path for path in FILES if path.stem != "graded"]  # it has several rewrites of each
    sources = Counter(re.sub(r"\W", "", row[0].lower()) for path in files for row in rows(path))
    assert sources
    assert [source for source, count in sources.items() if count > 1] == []
