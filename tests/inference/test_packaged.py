"""The model that comes with the package, over the real T5."""

import json
import re

import pytest

import dress
from dress.config.locations import PACKAGED_MODEL
from dress.data.test_sets import load_test_set
from dress.errors import UserError
from dress.provenance.checksums import hash_files
from dress.text.reading import read_lines
from dress.text.sentences import split_sentences
from tests import support
from tests.support import ROOT, skip_outside_ci

REFERENCE = ROOT / "results/reference/packaged/round-3"
SENTENCES = [
    "The council postponed the vote, and it requested additional evidence from the engineers.",
    "The museum acquired the manuscript in 1987, but it was not exhibited until last winter.",
    "The river, which originates in the mountains, provides water for numerous villages.",
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """As at a first use: it and its judge are converted anew."""
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DRESS_CACHE", str(tmp_path_factory.mktemp("cache")))
            model = dress.load(device="cpu")
            model.simplify(SENTENCES)
            yield model
    except UserError as error:
        if "could not be downloaded" not in str(error):
            raise
        skip_outside_ci(f"needs Hugging Face: {error}")


def test_it_is_small_and_has_the_bytes_that_the_reference_run_made():
    assert sum(path.stat().st_size for path in PACKAGED_MODEL.rglob("*")) <= 30_000_000
    files = {f"model/{name}": checksum for name, checksum in hash_files(PACKAGED_MODEL).items()}
    del files["model/README.md"]
    manifests = (json.loads(path.read_bytes()) for path in REFERENCE.glob("store/bundle-*/*.json"))
    made = [manifest["label"] for manifest in manifests if manifest["outputs"] == files]
    assert "generated, T5-base+controls, seed 2" in made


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
    card = (PACKAGED_MODEL / "README.md").read_text(encoding="utf-8")
    sari, bleu = re.search(r"\| ASSET \| none \| (.+) \| (.+) \|", card).groups()
    # Processors differ in their 8-bit products, and so break near ties differently.
    assert scores["sari"] == pytest.approx(float(sari), abs=0.8)
    assert scores["bleu"] == pytest.approx(float(bleu), abs=2)


def test_it_keeps_conditions_hedges_and_reports_and_not_by_copying(model, shared):
    cases = [json.loads(line) for line in read_lines(shared / "cases/meaning.jsonl")]
    pairs = list(zip(cases, model.simplify(case["source"] for case in cases), strict=True))
    assert [out for case, out in pairs if not re.search(case["must_match"], out, re.I)] == []
    assert sum(case["source"] != out for case, out in pairs) >= len(cases) / 2


def test_a_short_plain_sentence_gets_no_filler_and_a_dose_keeps_its_unit(model):
    *short, dose = model.simplify(
        ["The shop opens at nine.", "Please sit down.", "Each tablet contains 25 µg of iodine."]
    )
    assert [len(split_sentences(output)) for output in short] == [1, 1]
    assert re.search("25 (µg|micrograms)", dose)


def test_it_follows_its_controls(model):
    def simplified(**controls):
        return " ".join(model.simplify(SENTENCES, guard=False, **controls))

    assert len(simplified(strength="strong")) < len(simplified(strength="light"))
    assert len(simplified(length=0.5, similarity=0.65)) < 0.95 * len(simplified(length=1.0))
    whole, split = (simplified(length=1.0, similarity=0.9, sentences=n) for n in (1, 2))
    assert len(split_sentences(whole)) == 3 < len(split_sentences(split))


def test_with_no_network_the_first_use_says_what_to_do(tmp_path):
    offline = {"HF_HUB_OFFLINE": 1, "HF_HUB_CACHE": tmp_path, "DRESS_CACHE": tmp_path / "dress"}
    result = support.dress("simplify", stdin="Hello.", cwd=ROOT, env=offline, check=False)
    assert result.returncode == 2
    assert "hf download google-t5/t5-base" in result.stderr
    assert re.search(r" --revision \w{40} --local-dir FOLDER`", result.stderr)
    assert "Traceback" not in result.stderr
