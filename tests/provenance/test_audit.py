import json
import shutil
from pathlib import Path

import pytest

from dress.provenance.checksums import hash_file
from dress.provenance.publishing import published_paths
from dress.stages.planning.keys import TRAININGS
from tests.provenance.building import ADDRESS, downloaded_vocabulary, own_vocabulary

TABLE = Path("results/tables/table1.tex")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def only(stage):
    (folder,) = Path("results/store").glob(f"{stage}-*")
    return folder


def test_a_table_leads_back_to_the_corpus_and_shows_each_artifact_once(built, command):
    tree, text = json.loads(command("audit", TABLE, "--json")), command("audit", TABLE)
    assert {facts["stage"] for facts in tree["artifacts"].values()} >= {*TRAININGS, "generate"}
    for folder in tree["artifacts"]:
        assert text.count(f"─ {Path(folder).name} (") == 1
    assert "reward.fluency=0.5" in text and "torch 2." in " ".join(text.split())


def test_every_readable_path_has_an_audit_also_from_elsewhere(built, command, monkeypatch):
    inside_a_model = next(Path("results/models/tiny/DRESS").iterdir())
    paths = [*published_paths(), inside_a_model, only("lm"), only("lm") / "log.jsonl"]
    monkeypatch.chdir(built.parent)
    for path in paths:
        assert json.loads(command("audit", built / path, "--json"))["path"] == str(path)


def test_the_leaves_are_addresses_and_checksums(command, monkeypatch):
    downloaded_vocabulary(monkeypatch)
    text = command("audit", "results/words.txt")
    assert ADDRESS in text and hash_file(Path("data/mirror/words.txt")) in text

    recipe = own_vocabulary()
    (leaf,) = json.loads(command("audit", "results/words.txt", "--json"))["raw_files"]
    assert (leaf["path"], leaf["sha256"]) == ("mine", recipe.inputs["data"].identity)


def test_an_audit_says_what_was_edited_or_is_gone(built, command):
    TABLE.write_text("better numbers")
    shutil.rmtree(only("sae"))
    text = command("audit", TABLE)
    assert "EDITED" in text and "no manifest can be read in results/store/sae-" in text


@pytest.mark.parametrize("verb", ["audit", "verify"])
def test_a_path_without_a_record_is_a_mistake(built, command, verb):
    Path("results/notes.txt").write_text("mine")
    assert "no record" in command(verb, "results/notes.txt", status=2)
    assert "does not exist" in command(verb, "results/tables/table9.tex", status=2)


def test_verify_names_each_changed_missing_and_added_file(built, command):
    assert "0 faults" in command("verify") and "0 faults" in command("verify", TABLE)
    (only("prepare") / "train/source.txt").write_text("other\n")
    (only("lm") / "log.jsonl").unlink()
    (only("sae") / "extra").touch()
    manifest = only("reinforce") / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"fluency": 0.5', '"fluency": 0.4'))
    (only("generate") / "manifest.json").write_text("{")
    TABLE.write_text("better numbers")
    expected = {
        f"{only('prepare')}/train/source.txt: changed",
        f"{only('lm')}/log.jsonl: missing",
        f"{only('sae')}/extra: added",
        f"{manifest}: changed",
        f"{only('generate')}/manifest.json: damaged",
        f"{TABLE}: changed",
    }
    for arguments in ([], [TABLE], ["results"]):
        assert set(command("verify", *arguments, status=1).splitlines()[:-1]) == expected
    assert "lm-" not in command("verify", "results/models/tiny/EncDecA", status=1)


def test_verify_notices_a_manifest_edited_to_match_its_file(built, command):
    file, manifest = only("vocab") / "source.txt", only("vocab") / "manifest.json"
    before = hash_file(file)
    file.write_text("other\n")
    manifest.write_text(manifest.read_text().replace(before, hash_file(file)))
    assert f"{only('vocab')}: built again since" in command("verify", TABLE, status=1)


def test_verify_checks_own_files_only_behind_current_results(command):
    own_vocabulary("one text\n")
    own_vocabulary("the next text\n")
    assert "0 faults" in command("verify")
    Path("mine/train/source.txt").write_text("a third\n")
    assert "mine: changed" in command("verify", status=1)


def test_diff_names_settings_and_inputs(command):
    old, new = own_vocabulary("a a b\n"), own_vocabulary("a a c\n", rare_count=1)
    text = command("diff", old.folder, "results/words.txt")
    assert "vocab: rare_count 0 → 1" in text and "vocab: mine changed" in text
    found = json.loads(command("diff", old.folder, new.folder, "--json"))
    assert [cause["kind"] for cause in found["causes"]] == ["setting", "input"]
    assert "source.txt" in found["outputs"]
    assert "same settings, code and inputs" in command("diff", new.folder, "results/words.txt")


def test_diff_follows_inputs_to_the_first_cause(built, command):
    outputs = ("results/outputs/tiny/DRESS.txt", "results/outputs/tiny/DRESS-LS.txt")
    assert "bundle: system DRESS → DRESS-LS" in command("diff", *outputs)
    assert "one stage" in command("diff", outputs[0], TABLE, status=2)
