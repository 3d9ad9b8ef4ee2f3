import csv
import json
from pathlib import Path

import pytest

from dress.config.corpora import Columns
from dress.data.forms import read_scoring, spell
from dress.data.pairs import Pair, read_pairs
from dress.errors import UserError
from dress.text.reading import read_lines
from dress.text.writing import write_lines
from tests.data.building import build, plan, prepare

PAIRS = [
    (f'The café n{i}, which (once) thrived, was "shut" down.', f"The café n{i} was shut.")
    for i in range(40)
]
SPLIT_FILES = {
    "train": {"complex": "train.src", "simple": "train.dst"},
    "valid": {"complex": "valid.src", "simple": "valid.dst"},
    "test": {"complex": "test.src", "simple": ["test.dst", "test.more"]},
}


@pytest.fixture(autouse=True)
def corpus_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, pairs in [("train", PAIRS[:30]), ("valid", PAIRS[30:35]), ("test", PAIRS[35:])]:
        write_pairs(name, pairs)
    write_lines(Path("test.more"), ["It was shut."] * 5)


def write_pairs(name, pairs):
    for suffix, lines in zip(("src", "dst"), zip(*pairs, strict=True), strict=True):
        write_lines(Path(f"{name}.{suffix}"), lines)


def mine(corpus, **settings):
    return {"datasets": ["mine"], "corpora": {"mine": corpus}, **settings}


def pairs_in(folder):
    sides = (read_lines(folder / name) for name in ("source.txt", "target.txt"))
    return list(zip(*sides, strict=True))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_raw_parallel_files_are_tokenised_and_scored_on_their_own_lines():
    folder, report = prepare(**mine(SPLIT_FILES))
    assert pairs_in(folder / "train")[0] == (
        "The café n0 , which -LRB- once -RRB- thrived , was '' shut '' down .",
        "The café n0 was shut .",
    )
    references = [read_lines("test.dst"), read_lines("test.more")]
    assert read_scoring(folder / "test") == {"easse": ("plain", read_lines("test.src"), references)}
    assert report["splits"]["test"] == {"pairs": 5, "references": 2}


@pytest.mark.parametrize(
    ("source", "form"),
    [
        ('It ( a U.S.-made one ) is " old " .', "bare tokens"),
        ("It -LRB- a U.S.-made one -RRB- is '' old '' .", "tokens"),
    ],
)
def test_tokenised_files_keep_their_tokens_and_allow_both_variants(source, form):
    write_pairs("test", [(source, "It is old .")] * 5)
    folder, _ = prepare(**mine(SPLIT_FILES))
    scoring = read_scoring(folder / "test")
    assert scoring["paper"] == scoring["easse"] and scoring["paper"].form == form
    assert spell(pairs_in(folder / "test")[0][0].split(), form) == source


def test_the_report_counts_what_was_dropped_and_test_sentences_stay():
    long = "word " * 81
    faulty = [
        ("", "No source."),
        ("Only marks.", "... !"),
        (PAIRS[0][0].upper(), PAIRS[0][1].replace(".", " !")),
        (long, "Short."),
        (PAIRS[31][0].lower(), "From validation."),
        ("From the second reference.", "it was shut"),
    ]
    write_pairs("train", PAIRS[:30] + faulty)
    write_pairs("test", [(long + "end", "Cut."), ("", ""), *[PAIRS[35]] * 3])
    folder, report = prepare(**mine(SPLIT_FILES))
    assert report["dropped"] == {"empty": 2, "duplicate": 1, "too long": 1, "overlapping": 2}
    assert report["read"]["train"] == 36 and len(pairs_in(folder / "train")) == 30
    assert [len(source.split()) for source, _ in pairs_in(folder / "test")][:2] == [82, 0]
    assert "test has 1 empty sources" in report["warnings"][0]

    _, report = prepare(**mine(SPLIT_FILES | {"keep": ["duplicate", "overlapping"]}))
    assert report["kept"] == {"duplicate": 1, "overlapping": 2}
    assert report["splits"]["train"]["pairs"] == 33


def test_a_lower_overlap_drops_near_copies_and_says_when_nothing_is_left():
    with pytest.raises(UserError, match=r"no pairs for its train split.* 30 overlapping"):
        prepare(**mine(SPLIT_FILES | {"overlap": 0.8}))


def test_each_training_reference_is_a_pair():
    write_lines(Path("train.more"), [f"Number {i} closed." for i in range(29)] + [""])
    train = {"complex": "train.src", "simple": ["train.dst", "train.more"]}
    folder, _ = prepare(**mine(SPLIT_FILES | {"train": train}))
    assert len(pairs_in(folder / "train")) == 59


def write_table(name, rows, encoding="utf-8", **options):
    with open(name, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **options).writerows(rows)


def test_every_layout_gives_the_same_splits():
    write_pairs("all", PAIRS)
    Path("dos.src").write_bytes("\r\n".join([*read_lines("all.src"), "", ""]).encode("utf-16"))
    write_table("a.csv", [("complex", "simple"), *PAIRS])
    swapped = [("My corpus",), (), ("Target", "Source"), *(pair[::-1] for pair in PAIRS)]
    write_table("b.csv", swapped, "cp1252", delimiter=";")
    write_table("c.tsv", [("hard", "easy"), *PAIRS], "utf-8-sig", delimiter="\t")
    write_lines(Path("d.tsv"), map("\t".join, PAIRS))
    write_lines(Path("e.tsv"), (f"0.9\t{b}\t{a}" for a, b in PAIRS))
    records = ({"source": a, "target": b, "references": [b]} for a, b in PAIRS)
    write_lines(Path("f.jsonl"), map(json.dumps, records))
    write_lines(Path("g.txt"), (f"text:{a}\tlabels:{b}\tepisode_done:True" for a, b in PAIRS))
    expected = contents(prepare(**mine({"complex": "all.src", "simple": "all.dst"}))[0])
    for files in [
        {"train": {"complex": "dos.src", "simple": "all.dst"}},
        {"file": "a.csv"},
        {"file": "b.csv"},
        {"file": "c.tsv", "columns": {"complex": "hard", "simple": "easy"}},
        {"file": "d.tsv"},
        {"file": "e.tsv", "columns": {"complex": 3, "simple": 2}},
        {"file": "f.jsonl"},
        {"file": "g.txt", "format": "parlai"},
    ]:
        assert contents(prepare(**mine(files))[0]) == expected, files


def test_numbered_columns_are_references_and_a_missing_one_is_repeated():
    rows = [("ref_1", "Original", "ref_0"), ("B.", "First.", "A."), ("", "Second.", "C.")]
    write_table("test.csv", rows)
    folder, report = prepare(**mine({"test": {"file": "test.csv"}}))
    assert read_scoring(folder / "test")["easse"].references == [["A.", "C."], ["B.", "C."]]
    assert "1 sources with a missing reference" in report["warnings"][0]


@pytest.mark.parametrize("group", ["source", "document"])
def test_a_seeded_split_loses_nothing_and_keeps_groups_whole(group):
    rows = [(f"Source {i // 4 if group == 'source' else i}.", f"Target {i}.") for i in range(80)]
    if group == "document":
        rows = [(*row, index // 4) for index, row in enumerate(rows)]
    write_table("all.csv", [("complex", "simple", "document")[: len(rows[0])], *rows])

    def groups(seed):
        folder, _ = prepare(**mine({"file": "all.csv", "split": {"seed": seed}}))
        return [
            [int(target.split()[1]) // 4 for _, target in pairs_in(folder / split)]
            for split in ("train", "valid", "test")
        ]

    assert [(len(split), len(set(split))) for split in groups(1)] == [(64, 16), (8, 2), (8, 2)]
    assert groups(1) != groups(2)


def test_only_missing_splits_are_drawn():
    _, report = prepare(**mine({key: SPLIT_FILES[key] for key in ("train", "test")}))
    assert [size["pairs"] for size in report["splits"].values()] == [27, 3, 5]


def test_a_corpus_too_small_to_split_says_so():
    write_pairs("all", PAIRS[:2])
    with pytest.raises(UserError, match="too few to split"):
        prepare(**mine({"complex": "all.src", "simple": "all.dst"}))


def test_two_folders_are_aligned_and_split_by_document():
    for number in range(10):
        names = [f"{word}{number}" for word in ("Harbour", "Orchard")]
        hard = f"{names[0]} was constructed in spring. Heavy rain flooded the {names[1]} meadows."
        write_lines(Path(f"hard/{number}.txt"), [hard])
        write_lines(Path(f"easy/{number}.txt"), [hard.replace("constructed", "built")])
    planner, (dataset,) = plan(**mine({"complex": "hard", "simple": "easy"}))
    report = json.loads((build(planner, dataset.prepared) / "report.json").read_text())
    assert [size["documents"] for size in report["splits"].values()] == [8, 1, 1]
    assert set(planner.published) == {"results/data/mine.json", "results/data/mine.alignment.json"}


def test_a_generated_corpus_is_labelled_and_has_its_references():
    settings = mine({"generated": {"train": 50, "valid": 5, "test": 5, "references": 3}})
    assert "generated" in plan(**settings)[1][0].remark
    assert prepare(**settings)[1]["splits"]["test"] == {"pairs": 5, "references": 3}


def test_bytes_enter_the_key_but_paths_and_further_test_sets_do_not():
    def key(corpus):
        return plan(**mine(corpus))[1][0].prepared.key

    before = key(SPLIT_FILES)
    Path("train.src").rename("moved.src")
    moved = SPLIT_FILES | {"train": {"complex": "moved.src", "simple": "train.dst"}}
    further = moved | {"further_tests": {"asset": "asset_test", "own": SPLIT_FILES["valid"]}}
    assert key(moved) == key(further) == before
    names = [test_set.name for test_set in plan(**mine(further))[1][0].test_sets]
    assert names == ["mine", "mine.asset", "mine.own"]
    write_lines(Path("train.dst"), ["Changed."] * 30)
    assert key(moved) != before


def test_without_systems_only_the_test_split_is_prepared():
    Path("train.src").unlink()
    _, report = prepare(**mine(SPLIT_FILES, systems=[]))
    assert list(report["splits"]) == ["test"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"valid": {"complex": "no.src", "simple": "valid.dst"}}, r"mine.valid.complex.* no.src"),
        (
            {"valid": {"complex": "valid.src", "simple": "train.dst"}},
            "30 lines but valid.src has 5",
        ),
        ({"valid": {"complex": "valid.src"}}, "'corpora.mine.valid' needs both"),
        ({"valid": {"complex": "valid.src", "simpel": "x"}}, "mine.valid.simpel.*mean 'simple'"),
        ({"train": {"complex": "train.src", "simple": 3}}, "'corpora.mine.train.simple' should"),
        ({"valid": {}}, "'corpora.mine.valid' needs 'complex' and 'simple', or 'file'"),
        ({"valid": {"complex": "empty", "simple": "empty"}}, "empty holds no sentences"),
        ({"valid": {"complex": "folder", "simple": "valid.dst"}}, "exactly two folders"),
        ({"valid": {"complex": "folder", "simple": "folder"}}, "no <name>.txt in folder"),
        ({"valid": {"file": "valid.src"}}, "set 'format'"),
        ({"valid": {"file": "valid.src", "format": "jsonl"}}, "line 1: not a JSON object"),
        ({"valid": {"file": "valid.src", "format": "table"}}, "no column named 'complex'"),
        ({"valid": {"file": "catalog:pwkp/x.tsv"}}, "'pwkp' has no file 'x.tsv'"),
        ({"test": "aset_test"}, "mine.test.*Did you mean 'asset_test'"),
        ({"further_tests": {"../up": "asset_test"}}, "becomes a folder's name"),
        ({"generated": {}}, "takes only one of"),
    ],
)
def test_a_mistake_in_a_corpus_is_reported_while_planning(change, message):
    Path("empty").touch()
    Path("folder").mkdir()
    with pytest.raises(UserError, match=message):
        plan(**mine(SPLIT_FILES | change))


@pytest.mark.parametrize(
    ("name", "corpora", "message"),
    [
        ("wikilarg", {}, "Did you mean 'wikilarge'"),
        ("a.b", {"a.b": SPLIT_FILES}, "becomes a folder's name"),
        ("wikilarge", {"wikilarge": SPLIT_FILES}, "the catalog has that name"),
        ("mine", {"mine": {}}, "no training data and no 'test'"),
    ],
)
def test_a_mistake_in_a_name_is_reported_while_planning(name, corpora, message):
    with pytest.raises(UserError, match=message):
        plan(datasets=[name], corpora=corpora)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "source,complex_sentence,simple_sentence\nwiki,Hard one.,Easy one."),
        ("a.csv", "source,normal,simple\nwiki,Hard one.,Easy one."),
        ("a.jsonl", '{"source": "wiki", "normal": "Hard one.", "simple": "Easy one."}'),
        ("a.jsonl", '{"complex": "Hard one.", "simple": "Easy one.", "ref": "p. 3", "doc": null}'),
    ],
)
def test_columns_about_a_pair_are_not_taken_for_its_text(name, text):
    Path(name).write_text(text)
    layout = "table" if name.endswith("csv") else "jsonl"
    assert read_pairs(layout, [Path(name)]) == [Pair("Hard one.", ("Easy one.",))]


def test_numbered_columns_are_never_cut_at_a_sentences_comma():
    columns, path = Columns(complex=1, simple=2), Path("a.csv")
    path.write_text("Yet, he left.;He left.\nSo, she sat.;She sat.")
    assert read_pairs("table", [path], columns)[0] == Pair("Yet, he left.", ("He left.",))
    path.write_text("A.,B.\nC.,D.\nYet, he left.,He left.")
    with pytest.raises(UserError, match="line 3: 3 cells, but other rows have 2"):
        read_pairs("table", [path], columns)


def test_a_further_test_set_can_be_kept_out_of_training():
    write_pairs("more", PAIRS[:3])
    further = {"more": {"complex": "more.src", "simple": "more.dst"}}
    _, report = prepare(**mine({**SPLIT_FILES, "further_tests": further, "exclude": ["more"]}))
    assert report["dropped"]["overlapping"] == 3


def test_nothing_that_quotes_a_licensed_corpus_is_in_the_shared_store():
    folder, _ = prepare(**mine({**SPLIT_FILES, "licensed": True}))
    assert folder.parent.name == "licensed"


@pytest.mark.parametrize(
    ("split", "source", "message"),
    [
        ("train", "Он купил дом.", "not in Latin"),
        ("test", "word " * 301, "test pair 1 .*limit is 300"),
    ],
    ids=["script", "length"],
)
def test_text_that_would_fail_after_training_is_refused_before(split, source, message):
    write_pairs(split, [(source, "Short.")] * 5)
    with pytest.raises(UserError, match=message):
        prepare(**mine(SPLIT_FILES))


def test_a_tsv_may_have_notes_on_some_rows_and_json_numbered_references():
    Path("a.tsv").write_text("Yet, he left.\tHe left.\tnote\nSo, she sat.\tShe sat.")
    pairs = read_pairs("table", [Path("a.tsv")], Columns(complex=1, simple=2))
    assert [pair.source for pair in pairs] == ["Yet, he left.", "So, she sat."]
    Path("a.jsonl").write_text('{"source": "S", "target": "A", "ref_0": "B", "ref_1": "C"}')
    assert sorted(read_pairs("jsonl", [Path("a.jsonl")])[0].references) == ["A", "B", "C"]
