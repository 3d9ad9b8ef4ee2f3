import shutil
from pathlib import Path

import pytest
from rocrate.rocrate import ROCrate

from dress.provenance.checksums import hash_file
from dress.provenance.publishing import published_paths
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


def receive(command, monkeypatch, folder, *flags):
    """Pack a crate, unpack it in `folder` and go there. The run that made it is gone."""
    command("crate", "sent.zip", *flags)
    shutil.unpack_archive("sent.zip", folder)
    shutil.rmtree("results")
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("flags", [[], ["--models"], ["--no-text"], ["--licensed", "--models"]])
def test_its_receiver_can_verify_it_and_audit_each_result(built, command, monkeypatch, flags):
    sent = [path for path in published_paths() if path.parts[1] in ("tables", "outputs", "models")]
    audits = {path.relative_to("results"): command("audit", path, "--json") for path in sent}
    receive(command, monkeypatch, built.parent / "from a colleague", *flags)
    files = [path for path in Path().rglob("*") if path.is_file()]
    assert f"Checked {len(files) - 1} files" in command("verify")
    assert Path("models").exists() == ("--models" in flags)
    assert Path("tables/table1.tex") in audits
    for path in filter(Path.exists, audits):
        assert command("audit", path, "--json") == audits[path]
    (training,) = Path("store").glob("reinforce-*")
    for path in ("tables/table1.tex", "metrics.json", training):
        assert "generate-" in command("audit", path)
        assert ": 0 faults" in command("verify", path)


@pytest.mark.parametrize("name", ["results", "other"])
def test_it_verifies_from_outside_under_any_name(built, command, monkeypatch, name):
    receive(command, monkeypatch, built.parent / name)
    whole = command("verify")
    monkeypatch.chdir(built.parent)
    assert command("verify", name) == command("verify", "--directory", name) == whole
    assert name != "results" or command("verify") == whole
    assert ": 0 faults" in command("verify", "tables/table1.md", "--directory", name)
    assert "pretrain-" in command("audit", f"{name}/tables/table1.md")
    assert "no record" in command("audit", f"{name}/tables", status=2)


@pytest.mark.parametrize("flags", [[], ["--licensed"]])
def test_it_verifies_without_the_senders_own_and_licensed_files(
    tmp_path, command, monkeypatch, flags
):
    monkeypatch.chdir(tmp_path)
    downloaded_vocabulary(monkeypatch)
    own_vocabulary("confidential\n", licensed=True, path="results/secret words.txt")
    receive(command, monkeypatch, tmp_path / "received", *flags)
    assert ": 0 faults" in command("verify")
    assert ADDRESS in command("audit", "words.txt")
    assert not flags or "file mine" in command("audit", "secret words.txt")


def test_its_receiver_learns_of_each_kind_of_damage(built, command, monkeypatch):
    receive(command, monkeypatch, built.parent / "received", "--models")
    (lm,), (sae,) = (Path("store").glob(f"{stage}-*/manifest.json") for stage in ("lm", "sae"))
    metadata, forged = Path("ro-crate-metadata.json"), Path("tables/table4.md")
    before = hash_file(forged)
    for path in (forged, Path("tables/table1.md"), Path("models/tiny/DRESS/extra.txt"), lm):
        path.write_text("altered")
    metadata.write_text(metadata.read_text().replace(before, hash_file(forged)))
    sae.unlink()
    Path("metrics.json").unlink()
    faults = dict(line.split(": ") for line in command("verify", status=1).splitlines()[:-1])
    assert faults.pop(str(forged)).startswith("not a file that table-")
    assert faults == {
        "tables/table1.md": "changed",
        "models/tiny/DRESS/extra.txt": "added",
        "metrics.json": "missing",
        str(lm): "damaged",
        str(sae): "missing",
    }
    assert "EDITED" in command("audit", "tables/table1.md")
    assert ": 0 faults" in command("verify", "models/tiny/EncDecA")
    metadata.write_text("[]")
    assert "ro-crate-metadata.json is damaged" in command("verify", status=2)
