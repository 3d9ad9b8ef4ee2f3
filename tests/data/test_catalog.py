import csv
import hashlib
import io
import json
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml

from dress.config.catalog import CATALOG, load_catalog
from dress.data import test_sets
from dress.data.forms import read_scoring, spell
from dress.errors import UserError
from dress.metrics.sentence_sari import sentence_sari
from dress.text.reading import read_lines
from dress.text.writing import write_lines, write_text
from tests.data.building import build, plan, prepare
from tests.data.serving import serving
from tests.support import ROOT


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def offline(shared, monkeypatch):
    """Public files come from DRESS_DATA, and have no address to fall back on."""
    monkeypatch.setenv("DRESS_DATA", str(shared))
    write_text(CATALOG, yaml.safe_dump(our_catalog() | {"addresses": []}, sort_keys=False))


def our_catalog():
    return yaml.safe_load((ROOT / CATALOG).read_text())


def downloads(planner):
    return {r.label: r for r in planner.recipes.values() if r.stage == "download"}


def test_commits_and_checksums_are_those_of_the_mirror(shared):
    with (shared / "mirror/sources.tsv").open() as file:
        rows = {f"mirror/{r['repo']}/{r['path']}": r for r in csv.DictReader(file, delimiter="\t")}
    catalog = load_catalog()
    for name in catalog.entries.keys() - {"glove"}:
        for file in catalog.downloads(name).values():
            row = rows[file.local]
            assert (file.sha256 or file.git_sha1) == (row["sha256"] or row["git_blob_sha1"])
            address = unquote(file.addresses[0])
            assert address.endswith(f".com/{row['repo']}/{row['commit']}/{row['path']}")
            assert catalog.entries[name].licensed == ("Newsela" in file.local)


def test_every_file_has_a_checksum():
    catalog = load_catalog()
    files = [file for name in catalog.entries for file in catalog.downloads(name).values()]
    assert [file.local for file in files if not (file.sha256 or file.git_sha1)] == []


def test_every_named_test_set_loads_and_can_be_planned(offline):
    names = list(load_catalog().test_sets)
    shapes = {}
    for name in names:
        source, references = test_sets.load_test_set(name, "easse")
        shapes[name] = (len(source), len(references))
    assert shapes.items() >= {
        ("turkcorpus_test", (359, 8)),
        ("turkcorpus_valid", (2000, 8)),
        ("asset_test", (359, 10)),
        ("asset_valid", (2000, 10)),
        ("hsplit_test", (359, 4)),
        ("pwkp_test", (100, 1)),
        ("newsela_test", (1077, 1)),
    }
    corpus = {"test": "pwkp_test", "further_tests": {name: name for name in names}}
    _, (dataset,) = plan(datasets=["mine"], corpora={"mine": corpus})
    assert not dataset.trainable and len(dataset.test_sets) == len(names) + 1
    with pytest.raises(UserError, match="no files for the variant 'paper'"):
        test_sets.load_test_set("asset_test", "paper")


@pytest.mark.parametrize("name", ["wiki-union", "wikilarge"])
def test_a_source_that_passes_through_unchanged_scores_like_copy(offline, name):
    folder, _ = prepare(datasets=[name], systems=[])
    tokens = [line.split() for line in read_lines(folder / "test/source.txt")]
    sets = read_scoring(folder / "test")
    assert {variant: len(each.references) for variant, each in sets.items()} == {
        "easse": 8,
        "paper": 8,
    }
    for form, source, references in sets.values():
        rows = list(zip(source, tokens, zip(*references, strict=True), strict=True))
        copy = sum(sentence_sari(line, line, refs) for line, _, refs in rows)
        ours = sum(sentence_sari(line, spell(words, form), refs) for line, words, refs in rows)
        assert ours / len(rows) == pytest.approx(copy / len(rows), abs=0.01)


def test_newsela_is_left_out_with_a_note_unless_nothing_is_trained():
    planner, datasets = plan()
    assert [dataset.name for dataset in datasets] == ["wikismall", "wikilarge"]
    assert "newsela.path" in planner.notes[0]
    with pytest.raises(UserError, match=r"newsela\.path"):
        plan(datasets=["newsela"])

    planner, datasets = plan(systems=[])
    assert not planner.notes and not any(dataset.trainable for dataset in datasets)
    assert [dataset.prepared.licensed for dataset in datasets] == [True, False, False]
    assert not [name for name in downloads(planner) if name.endswith(("train", "valid"))]


def test_released_outputs_are_planned_only_on_request():
    _, (dataset,) = plan(datasets=["wiki-union"])
    assert dataset.remark == "not WikiLarge, and about a quarter of its size"
    for test_set in dataset.test_sets:
        assert {"ACCESS", "SBMT-SARI", "DRESS-LS"} <= test_set.released.keys()
    planner, (dataset,) = plan(datasets=["wiki-union"], released=False)
    assert not dataset.test_sets[0].released and "easse-outputs" not in downloads(planner)


def test_released_anonymised_lines_stay_beside_their_pairs(offline):
    lines = [f"Ann saw thing{number} ." for number in range(3)]
    write_lines(Path("names"), [lines[0], "Ann " * 81, *lines[1:]])
    write_lines(Path("hidden"), (line.replace("Ann", "PERSON@1") for line in read_lines("names")))
    catalog = yaml.safe_load(CATALOG.read_text())
    wikismall = catalog["datasets"]["wikismall"]
    wikismall["train"] |= {"complex": "names", "simple": "names"}
    wikismall["anonymized"] = {"train": ["hidden", "hidden"]}
    write_text(CATALOG, yaml.safe_dump(catalog, sort_keys=False))
    planner, (dataset,) = plan(datasets=["wikismall"], anonymize={"released": True})
    assert read_lines(build(planner, dataset.prepared) / "train/source.txt") == lines
    copy = read_lines(dataset.test_sets[0].released_anonymized["train.source"].path)
    assert copy == [line.replace("Ann", "PERSON@1") for line in lines]


def test_a_downloads_key_follows_its_files_and_not_its_credit():
    def key(change):
        write_text(Path("extra.yaml"), json.dumps({"entries": {"wikismall-test": change}}))
        planner, _ = plan(datasets=["wikismall"], downloads={"catalog": "extra.yaml"})
        return downloads(planner)["wikismall-test"].key

    assert key({}) == key({"credit": "Another wording", "terms": "Others"}) != key({"commit": "a"})
    with pytest.raises(UserError, match=r"extra\.yaml: .*entries\.wikismall-test\.folder"):
        key({"folder": "../up"})


def test_a_corpus_can_lie_in_a_downloaded_archive(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("data/test.csv", "complex,simple\nIt commenced.,It began.\n")
    with serving() as server:
        server.files["/my pairs.zip"] = buffer.getvalue()
        entry = {"credit": "Generated", "terms": "None", "repository": "a/b", "licensed": True}
        entry |= {"addresses": [server.address + "/{path}"]}
        entry |= {"files": {"my pairs.zip": {"unpack": True}}}
        write_text(Path("extra.yaml"), json.dumps({"entries": {"ours": entry}}))
        folder, _ = prepare(
            datasets=["mine"],
            corpora={"mine": {"test": {"file": "catalog:ours/my pairs.zip/data/test.csv"}}},
            downloads={"catalog": "extra.yaml"},
        )
    assert read_lines(folder / "test/target.txt") == ["It began ."]
    assert folder.parent.name == "licensed"


def test_outside_a_workflow_a_test_set_is_downloaded_once(tmp_path, monkeypatch):
    monkeypatch.delenv("DRESS_DATA", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    catalog = our_catalog()
    entry = catalog["entries"]["pwkp"]
    with serving() as server:
        for name, file in entry["files"].items():
            server.files[f"/{entry['folder']}/{name}"] = name.encode()
            file["sha256"] = hashlib.sha256(name.encode()).hexdigest()
        write_text(CATALOG, yaml.safe_dump(catalog | {"addresses": [server.address + "/{path}"]}))
        for _ in range(2):
            loaded = test_sets.load_test_set("pwkp_test", "easse")
            assert loaded == (["pwkp.test.orig"], [["pwkp.test.simp"]])
    assert len(server.requests) == 2
