"""The model that comes with the package, over the real T5."""

import json
import re

import pytest

import dress
from dress.config.locations import PACKAGED_MODEL
from dress.data.test_sets import load_test_set
from dress.errors import UserError
from dress.provenance.checksums import hash_files
from dress.text.sentences import split_sentences
from tests import support
from tests.support import ROOT, skip_outside_ci

REFERENCE = ROOT / "results/reference/pretrained"
SENTENCES = [
    "The council postponed the vote, and it requested additional evidence from the engineers.",
    "The museum acquired the manuscript in 1987, but it was not exhibited until last winter.",
    "The river, which originates in the mountains, provides water for numerous villages.",
]


@pytest.fixture(scope="module")
def model():
    try:
        return dress.load(device="cpu")
    except UserError as error:
        if "could not be downloaded" not in str(error):
            raise
        skip_outside_ci(f"needs Hugging Face: {error}")


def test_it_is_small_and_has_the_bytes_that_the_reference_run_made():
    assert sum(path.stat().st_size for path in PACKAGED_MODEL.rglob("*")) <= 10_000_000
    files = {f"model/{name}": checksum for name, checksum in hash_files(PACKAGED_MODEL).items()}
    del files["model/README.md"]
    manifests = (json.loads(path.read_bytes()) for path in REFERENCE.glob("store/bundle-*/*.json"))
    made = [manifest["label"] for manifest in manifests if manifest["outputs"] == files]
    assert "wiki-union.asset, T5+controls+RL, seed 1" in made


@pytest.mark.usefixtures("model")
def test_the_readme_shows_what_it_prints(tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    source, output = re.search(r'echo "(.*)" \| dress simplify\n(.*\n)', readme).groups()
    result = support.dress("simplify", stdin=source, cwd=tmp_path, env={"PYTHONPATH": ROOT})
    assert result.stdout == output
    assert re.fullmatch(r".* changed, \d+ kept; reading grade .*\n", result.stderr)


def test_it_has_its_reported_scores_on_asset(model, shared, monkeypatch):
    monkeypatch.setenv("DRESS_DATA", str(shared))
    sources, references = load_test_set("asset_test", "easse")
    scores = dress.score(sources, model.simplify(sources), references)
    metrics = json.loads((REFERENCE / "metrics.json").read_bytes())["wiki-union.asset"]
    for name in ("sari", "bleu"):  # another processor may break a few near ties the other way
        assert scores[name] == pytest.approx(metrics["T5+controls+RL+guard"][name], abs=0.1)


def test_it_follows_its_controls(model):
    def simplified(**controls):
        return " ".join(model.simplify(SENTENCES, **controls))

    assert len(simplified(strength="strong")) < len(simplified(strength="light"))
    assert len(simplified(length=0.5)) < 0.75 * len(simplified(length=1.0))
    whole, split = (simplified(length=1.0, similarity=0.9, sentences=n) for n in (1, 2))
    assert len(split_sentences(whole)) == 3 < len(split_sentences(split))


def test_with_no_network_the_first_use_says_what_to_do(tmp_path):
    offline = {"HF_HUB_OFFLINE": 1, "HF_HUB_CACHE": tmp_path}
    result = support.dress("simplify", stdin="Hello.", cwd=ROOT, env=offline, check=False)
    assert result.returncode == 2
    assert "hf download google-t5/t5-small" in result.stderr
    assert re.search(r" --revision \w{40} --local-dir FOLDER`", result.stderr)
    assert "Traceback" not in result.stderr
