"""The tests' scenario under real Snakemake."""

import json
import re

import pytest

from dress.provenance.checksums import hash_files
from dress.provenance.manifest import read_manifest
from dress.text.reading import read_lines
from tests.support import TINY, jobs_in, snakemake, tiny_with

SYSTEMS = ["Copy", "Truncate", "EncDecA", "DRESS", "DRESS-LS"]


def test_a_second_run_elsewhere_gives_the_same_bytes(tiny_run, tmp_path):
    jobs = jobs_in(snakemake(tmp_path, "results/tables/table1.tex", "--configfile", TINY))
    assert {"pretrain", "sae", "lm", "reinforce", "lexical", "decode"} <= jobs.keys()
    first, second = hash_files(tiny_run / "results"), hash_files(tmp_path / "results")
    timed = re.compile(r"logs/|locks/|runs/|finished/|.*manifest")  # with times and process ids
    results = [name for name in second if not timed.match(name)]
    assert {"metrics.json", "tables/table1.md", "outputs/tiny/DRESS.txt"} <= set(results)
    assert "models/tiny/DRESS-LS/policy/model.safetensors" in results
    assert [name for name in results if first[name] != second[name]] == []


def test_every_system_is_scored_and_writes_real_words_only(tiny_run):
    metrics = json.loads((tiny_run / "results/metrics.json").read_text())
    assert list(metrics["tiny"]) == SYSTEMS
    for system in SYSTEMS:
        assert metrics["tiny"][system]["sari"] == metrics["tiny"][system]["easse"]["sari"]
        outputs = read_lines(tiny_run / f"results/outputs/tiny/{system}.txt")
        assert len(outputs) == 16
        assert not re.search(r"@\d|<unk>|</s>|<pad>|-[LR]RB-", "".join(outputs))


def test_every_artifact_has_a_true_manifest_with_relative_paths(tiny_run):
    folders = list((tiny_run / "results/store").glob("*-*/"))
    assert len(folders) > 25
    for folder in folders:
        manifest = read_manifest(folder)
        files = hash_files(folder)
        del files["manifest.json"]
        assert (manifest.name, manifest.outputs) == (folder.name, files)
        assert str(tiny_run) not in (folder / "manifest.json").read_text()


def test_reinforcement_logs_each_part_of_the_reward(tiny_run):
    (log,) = tiny_run.glob("results/store/reinforce-*/log.jsonl")
    rows = [json.loads(line) for line in read_lines(log)]
    assert [row["prefix"] for row in rows[1:]] == [6, 3]
    for split in ("train", "valid"):
        row = {name.removeprefix(f"{split}_"): value for name, value in rows[-1].items()}
        total = row["simplicity"] + 0.25 * row["relevance"] + 0.5 * row["fluency"]
        assert row["reward"] == pytest.approx(total, abs=1e-5)
        assert row["length"] > 0 and 0 <= row["copies"] <= 1


def own_corpus(simple):
    split = {"complex": "a.txt", "simple": simple}
    return {
        "datasets": ["mine"],
        "corpora": {"mine": dict.fromkeys(["train", "valid", "test"], split)},
    }


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"reward": {"fluensy": 1}}, "Did you mean 'fluency'?"),
        (own_corpus("gone.txt"), "gone.txt, which does not exist"),
        (own_corpus("b.txt"), "b.txt has 1 lines but a.txt has 2"),
        ({"outputs": {"Mine": {"tiny": "b.txt"}}}, "b.txt has 1 lines"),
    ],
)
def test_a_mistake_stops_the_run_before_any_job(tmp_path, changes, message):
    (tmp_path / "a.txt").write_text("One sentence.\nAnother one.\n")
    (tmp_path / "b.txt").write_text("One.\n")
    result = snakemake(tmp_path, "--configfile", tiny_with(tmp_path, **changes), check=False)
    assert result.returncode == 2
    assert message in result.stderr and "Traceback" not in result.stderr
    assert not jobs_in(result)


@pytest.mark.parametrize(("name", "message"), [("a", "a.yaml, line 2"), ("b", "b.yaml does not")])
def test_a_broken_or_missing_scenario_file_is_named(tmp_path, name, message):
    (tmp_path / "a.yaml").write_text("reward:\n\tbeta: 1\n")
    result = snakemake(tmp_path, "--configfile", tmp_path / f"{name}.yaml", check=False)
    assert result.returncode == 2
    assert message in result.stderr and "Traceback" not in result.stderr
