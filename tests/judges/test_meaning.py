"""The judge that comes with the package, over its real base."""

import json
import re

import numpy as np
import pytest

import dress
from dress.config.locations import PACKAGED_JUDGE
from dress.data.labelled import read_labelled
from dress.errors import UserError
from dress.judges.meaning import Meaning
from tests import support
from tests.support import ROOT, skip_outside_ci

# A source, a sound rewrite and a false one.
KINDS = {
    "condition": (
        "The ferry will sail at noon unless the wind strengthens.",
        "The ferry will leave at noon unless the wind gets stronger.",
        "The ferry will leave at noon.",
    ),
    "hedge": (
        "The mosaic may have been laid by Greek craftsmen.",
        "Greek craftsmen may have made the mosaic.",
        "Greek craftsmen made the mosaic.",
    ),
    "attribution": (
        "Neighbours allege that the factory has polluted the stream.",
        "Neighbours claim that the factory has polluted the stream.",
        "The factory has polluted the stream.",
    ),
    "opposite": (
        "Opponents of the dam assembled outside the ministry.",
        "People who are against the dam gathered outside the ministry.",
        "Supporters of the dam gathered outside the ministry.",
    ),
    "role": (
        "The auditor was subsequently sued by the charity.",
        "The charity later sued the auditor.",
        "The auditor later sued the charity.",
    ),
    "unit": (
        "The dough, which contains no yeast, should rest for approximately 20 minutes.",
        "The dough has no yeast. It should rest for about 20 minutes.",
        "The dough has no yeast. It should rest for about 20 hours.",
    ),
    "scrap": (
        "The orchard, planted in 1921, yields an abundance of pears.",
        "The orchard gives plenty of pears.",
        "The orchard.",
    ),
}
MISSED = {"condition", "scrap"}  # on the wrong side of 0.5, as its card says


@pytest.fixture(scope="module")
def judge():
    made = Meaning()
    try:
        made.load({}, "cpu")
    except UserError as error:
        if "could not be downloaded" not in str(error):
            raise
        skip_outside_ci(f"needs Hugging Face: {error}")
    return made


def test_it_is_small():
    assert sum(path.stat().st_size for path in PACKAGED_JUDGE.iterdir()) <= 10_000_000


@pytest.mark.parametrize("kind", KINDS)
def test_it_passes_the_sound_rewrite_and_doubts_the_false_one(judge, kind):
    source, *outputs = KINDS[kind]
    sound, false = judge([source] * 2, outputs)
    assert false < sound
    assert (false < 0.5 < sound) == (kind not in MISSED)


def test_it_has_the_figures_of_its_card(judge):
    sources, outputs, labels, _ = zip(*read_labelled(ROOT / "data/judge/test.tsv"), strict=True)
    scores, is_sound = np.array(judge(sources, outputs)), np.array(labels) == 1
    bar = np.sort(scores[is_sound])[is_sound.sum() // 10]  # at most a tenth of them lie under it
    card = (PACKAGED_JUDGE.parent / "README.md").read_text(encoding="utf-8")
    auc, caught = re.search(r"`test.tsv`.*\| (0\.\d+) .*?\| (\d+)%", card).groups()
    assert (scores[is_sound, None] > scores[~is_sound]).mean() == pytest.approx(
        float(auc), abs=0.01
    )
    assert 100 * (scores[~is_sound] < bar).mean() == pytest.approx(int(caught), abs=2)


@pytest.mark.usefixtures("judge")
def test_it_is_a_metric_that_needs_no_references():
    source, sound, false = KINDS["opposite"]
    result = dress.score([source] * 3, [sound, false, ""], metrics=["meaning"], by_line=True)
    lines = result["lines"]["meaning"]
    assert lines[0] > lines[1] > lines[2] == 0
    assert result["meaning"] == pytest.approx(sum(lines) / 3)
    assert "meaning|judge:" in result["signature"]


def test_with_no_network_the_first_use_says_what_to_do(tmp_path):
    (tmp_path / "a.txt").write_text("Hello.\n")
    flags = "--source", tmp_path / "a.txt", "--outputs", tmp_path / "a.txt", "--metric", "meaning"
    offline = {"HF_HUB_OFFLINE": 1, "HF_HUB_CACHE": tmp_path}
    result = support.dress("score", *flags, cwd=ROOT, env=offline, check=False)
    origin = json.loads((PACKAGED_JUDGE / "origin.json").read_bytes())
    assert result.returncode == 2
    assert f"hf download {origin['name']} --revision {origin['revision']}" in result.stderr
