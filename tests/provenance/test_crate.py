from pathlib import Path

import pytest
from rocrate.rocrate import ROCrate

from dress.provenance.checksums import hash_file
from tests.provenance.building import ADDRESS, downloaded_vocabulary, own_vocabulary


@pytest.mark.parametrize("name", ["my crate", "crate.zip"])
def test_the_library_reads_it_and_can_walk_from_a_table_to_the_corpus(built, command, name):
    command("crate", name)
    crate = ROCrate(name)
    table = crate.get("tables/table1.tex")
    assert table["sha256"] == hash_file(Path(table.source))
    assert table["sha256"] == hash_file(Path("results/tables/table1.tex"))
    assert not any(entity.id.startswith("models/") for entity in crate.data_entities)

    makers = {
        made.id: step for step in crate.get_by_type("CreateAction") for made in step["result"]
    }
    reached = [makers[table.id]]
    for step in reached:
        reached += [makers[read.id] for read in step["object"] if makers[read.id] not in reached]
    assert {"generate (tiny)", "reinforce (tiny, seed 1)"} <= {step["name"] for step in reached}
    assert "exists already" in command("crate", name, status=2)


def test_licensed_text_is_left_out_unless_asked_for(tmp_path, command, monkeypatch):
    monkeypatch.chdir(tmp_path)
    downloaded_vocabulary(monkeypatch)
    own_vocabulary("confidential\n", licensed=True, path="results/secret words.txt")

    def holds_it(folder):
        return any(p.is_file() and b"confidential" in p.read_bytes() for p in folder.rglob("*"))

    assert "Left out" in command("crate", "open")
    command("crate", "closed", "--licensed")
    assert not holds_it(tmp_path / "open") and holds_it(tmp_path / "closed")
    assert [ADDRESS] in [entity.get("url") for entity in ROCrate("open").contextual_entities]
    assert ROCrate("closed").get("secret%20words.txt")


def test_an_edited_result_is_refused(built, command):
    Path("results/metrics.json").write_text("{}")
    assert "was edited" in command("crate", "crate", status=2)
    assert not Path("crate").exists()


def test_without_text_no_sentence_is_in_any_file(built, command):
    command("crate", "numbers", "--no-text")
    files = {p.relative_to("numbers").as_posix(): p for p in Path("numbers").rglob("*.*")}
    assert {"metrics.json", "tables/claims.tex", "curves/tiny/reinforce.jsonl"} <= files.keys()
    assert not any("attention" in name or "table3" in name for name in files)
    content = b"".join(path.read_bytes() for path in files.values())
    sentences = {
        line
        for path in Path("results/outputs").rglob("*.txt")
        for line in path.read_bytes().splitlines()
    }
    assert len(sentences) > 16 and not any(line in content for line in sentences if len(line) > 15)
