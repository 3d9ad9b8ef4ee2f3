"""The demo's models really learn."""

import json

import pytest

from dress.text.reading import read_lines
from tests.support import ROOT, snakemake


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
