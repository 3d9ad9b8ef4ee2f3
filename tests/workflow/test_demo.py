"""The demo shows its progress, and its models really learn."""

import json
import re
import sys
from pathlib import Path

import pytest

from dress.text.reading import read_lines
from tests.support import ROOT, run, snakemake


@pytest.mark.demo
def test_the_trained_systems_beat_the_baselines_and_reinforcement_pays(tmp_path):
    snakemake(tmp_path, "results/metrics.json", "--configfile", ROOT / "config/demo.yaml")
    scores = json.loads((tmp_path / "results/metrics.json").read_text())["demo"]
    baseline = max(scores[system]["sari"] for system in ("Copy", "Truncate"))
    for system in ("EncDecA", "DRESS", "DRESS-LS"):
        assert scores[system]["sari"] >= baseline + 5
        assert scores[system]["bleu"] >= 60
    (log,) = tmp_path.glob("results/store/reinforce-*/log.jsonl")
    first, *_, last = map(json.loads, read_lines(log))
    assert last["valid_reward"] > first["valid_reward"]


def make_demo(folder, corpus):
    """The real recipe, on a scenario that trains nothing."""
    (folder / "config").mkdir()
    scenario = {"datasets": ["demo"], "systems": [], "corpora": {"demo": corpus}}
    (folder / "config/demo.yaml").write_text(json.dumps(scenario))
    for name in ("Makefile", "Snakefile", "rules", "profiles", "scripts", "config/config.yaml"):
        (folder / name).symlink_to(ROOT / name)
    command = ["make", "--assume-old=setup", "demo", f"BIN={Path(sys.executable).parent}"]
    command.append("ARGS=results/tables/table1.md")
    return run(command, cwd=folder, env={"PYTHONPATH": ROOT}, check=False)


def test_make_demo_shows_progress_and_then_the_table(tmp_path):
    result = make_demo(tmp_path, {"generated": {"train": 40, "valid": 4, "test": 4}})
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "results/tables/table1.md").read_text() in result.stdout
    steps = re.findall(r"^(\d+) of (\d+) steps done; running (\w+)$", result.stderr, re.MULTILINE)
    assert len(steps) == len(result.stderr.splitlines()) == len({name for *_, name in steps})
    assert steps[0][0] == "0" and 0 < int(steps[-1][0]) < int(steps[-1][1])


@pytest.mark.parametrize(
    ("corpus", "message"),
    [({"generatd": {}}, "generatd"), ({"file": "pairs.jsonl"}, "pairs.jsonl, line 1")],
    ids=["before the first job", "in a job"],
)
def test_make_demo_shows_an_error_and_no_table(tmp_path, corpus, message):
    (tmp_path / "pairs.jsonl").write_text("not JSON\n")
    result = make_demo(tmp_path, corpus)
    assert result.returncode != 0 and message in result.stderr and "|" not in result.stdout
