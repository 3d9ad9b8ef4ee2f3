import json
from pathlib import Path

import pytest

from dress.data import newsela
from dress.data.pairs import Pair
from dress.errors import UserError
from dress.text.reading import read_lines
from dress.text.writing import write_lines, write_text
from tests.data.building import plan, prepare


@pytest.fixture(autouse=True)
def generated_test_set(tmp_path, monkeypatch):
    """Newsela's layouts with generated text, and a test set from the document numbered 0."""
    monkeypatch.chdir(tmp_path)
    write_lines(Path("test.src"), [sentence(0, 0, index) for index in range(3)])
    write_lines(Path("test.dst"), [sentence(0, 4, index) for index in range(3)])
    files = {"source": "test.src", "references": ["test.dst"]}
    test_set = {"scoring": {"easse": files, "paper": files}}
    write_text(Path("extra.yaml"), json.dumps({"test_sets": {"newsela_test": test_set}}))


def sentence(document, level, index=0):
    topic = ["The harbour ships sailed", "Heavy rain flooded meadows", "Bright comets puzzle us"]
    return f"{topic[index]} near town{document} and farm{document}x{index} on day level{level} ."


def settings(path):
    return {
        "datasets": ["newsela"],
        "newsela": {"path": path},
        "downloads": {"catalog": "extra.yaml"},
    }


def numbers(path, word):
    return [int(line.split(word)[1].split()[0]) for line in read_lines(path)]


def test_the_aligned_release_is_split_as_in_the_paper():
    rows = [
        f"DOC{number}\tV{hard}\tV{easy}\t{sentence(number, hard)}\t{sentence(number, easy)}"
        for number in reversed(range(1, 1131))
        for hard, easy in [(0, 1), (1, 2), (2, 3), (3, 4), (0, 4), (0, 2)]
    ]
    write_lines(Path("release/deep", newsela.SENTENCES), rows)
    folder, report = prepare(**settings("release"))
    assert set(numbers(folder / "train/source.txt", "town")) == set(range(1, 1071))
    assert set(numbers(folder / "valid/source.txt", "town")) == set(range(1071, 1101))
    assert set(numbers(folder / "train/target.txt", "level")) == {2, 4}
    assert numbers(folder / "valid/target.txt", "level") == [4] * 60
    assert read_lines(folder / "test/source.txt") == read_lines("test.src")
    assert report["dropped"]["similar levels"] == 3 * 1130
    assert report["read"]["train"] == len(rows)
    assert "train has 3,210 pairs; the paper has 94,208." in report["warnings"]
    assert folder.parent == Path("results/licensed")


def write_articles(count):
    rows = ["slug,language,title,grade_level,version,filename", "otro,es,Otro,9.0,0,otro.es.0.txt"]
    for number in range(count):
        for level in (0, 1, 2, 4):
            name = f"story{number}.en.{level}.txt"
            rows.append(f'story{number},en,"Story, told",{12 - level}.0,{level},{name}')
            text = (sentence(number, level, index).replace(" .", ".\n") for index in range(3))
            write_lines(Path("release/articles", name), text)
    write_lines(Path("release", newsela.METADATA), rows)


def test_articles_are_aligned_and_the_test_sets_documents_are_not_trained_on():
    write_articles(5)
    planner, _ = plan(**settings("release"))
    alignments = [recipe for recipe in planner.recipes.values() if recipe.stage == "align"]
    assert len(alignments) == 4 and all(recipe.licensed for recipe in alignments)
    folder, _ = prepare(**settings("release"))
    assert set(numbers(folder / "train/source.txt", "town")) == {1, 2, 3}
    assert set(numbers(folder / "valid/source.txt", "town")) == {4}
    assert set(numbers(folder / "valid/target.txt", "level")) == {4}


def test_a_stock_phrase_does_not_make_a_test_document():
    pairs = [Pair(sentence(0, 0), ("Simple.",), name) for name in "abcd"]
    train, valid = newsela.split_documents(pairs, list("abcd"), pairs[:1])
    assert [pair.document for pair in train + valid] == list("abc")


def test_faulty_releases_are_reported_while_planning():
    write_lines(Path("rows.txt"), ["DOC1\tV0\tV4\tHard.\tEasy.", "", "DOC1\tV0\tHard.\tEasy."])
    with pytest.raises(UserError, match=r"rows\.txt, line 3: expected five fields"):
        plan(**settings("rows.txt"))
    with pytest.raises(UserError, match="holds neither"):
        plan(**settings("."))
    write_articles(1)
    Path("release/articles/story0.en.2.txt").unlink()
    with pytest.raises(UserError, match=r"lists release/articles/story0\.en\.2\.txt"):
        plan(**settings("release"))
