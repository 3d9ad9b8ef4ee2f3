"""The `outputs`, `score` and `edits` stages."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import dress
from dress.errors import UserError
from dress.evaluation.easse_check import require_easse
from dress.evaluation.scorers import STANDARD
from dress.evaluation.significance import resample
from dress.metrics.faults import fault_rates
from dress.stages import edits as edits_stage
from dress.stages import outputs as outputs_stage
from dress.stages import score as score_stage
from dress.text.reading import read_lines
from dress.text.writing import write_json, write_lines
from tests.support import make_job

PLAIN, TOKENS = "It's (very) cold, so we stay.", "It 's -LRB- very -RRB- cold , so we stay ."
BARE = "It 's ( very ) cold , so we stay ."


def write_split(folder, **variants):
    keys = ("form", "source", "references")
    scoring = {name: dict(zip(keys, values, strict=True)) for name, values in variants.items()}
    write_json(folder / "scoring.json", scoring)
    return folder


def outputs_of(folder, system, paper_form="tokens", **files):
    easse, paper = ("plain", [PLAIN], [["One."], ["Two."]]), (paper_form, [TOKENS], [["One ."]])
    inputs = {"split": write_split(folder, easse=easse, paper=paper)}
    for variant, lines in files.items():
        write_lines(folder / variant, lines)
        inputs[variant] = folder / variant
    job = make_job(folder, {"system": system}, inputs)
    outputs_stage.run(job)
    return [line for name in ("easse.txt", "paper.txt") for line in read_lines(job.out / name)]


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("Copy", [PLAIN, TOKENS]),
        ("Reference", ["One.", "One ."]),
        ("Truncate", ["It's (very) cold, so", "It 's -LRB- very -RRB- cold , so"]),
    ],
)
def test_baselines_come_from_each_variants_own_files(tmp_path, system, expected):
    assert outputs_of(tmp_path, system) == expected


@pytest.mark.parametrize(
    ("files", "paper_form", "expected"),
    [
        ({"easse": [PLAIN]}, "tokens", [PLAIN, TOKENS]),
        ({"easse": [PLAIN]}, "bare tokens", [PLAIN, BARE]),
        ({"paper": [TOKENS]}, "tokens", [PLAIN, TOKENS]),
        ({"paper": [TOKENS.lower()]}, "tokens", [PLAIN.lower(), TOKENS.lower()]),
        ({"easse": [BARE]}, "tokens", [BARE, TOKENS]),
        ({"easse": [TOKENS], "paper": [BARE]}, "tokens", [TOKENS, BARE]),
        ({"easse": [""]}, "tokens", ["", ""]),
    ],
)
def test_only_a_file_lent_to_the_other_variant_is_respelled(tmp_path, files, paper_form, expected):
    assert outputs_of(tmp_path, "file", paper_form, **files) == expected


def test_a_file_of_the_wrong_length_is_named(tmp_path):
    with pytest.raises(UserError, match="easse has 2 lines but the test set has 1"):
        outputs_of(tmp_path, "file", easse=["a", "b"])


@pytest.fixture
def build(corpus, tmp_path):
    """Runs a stage on one of the corpus's files, and gives the artifact's folder."""
    both = ("tokens", corpus.source, [corpus.ref0, corpus.ref1])
    split = write_split(tmp_path / "split", easse=both, paper=both)

    def call(name, stage=score_stage, folder="built", **settings):
        output = tmp_path / folder / name
        for variant in ("easse", "paper"):
            write_lines(output / f"{variant}.txt", getattr(corpus, name))
        job = make_job(
            output, {"easse_check": False} | settings, {"split": split, "output": output}
        )
        stage.run(job)
        return job.out

    return call


def test_the_score_stage_stores_both_variants_in_the_same_bytes_each_time(build, corpus):
    first, second = build("good"), build("good", folder="again")
    stored = json.loads((first / "scores.json").read_text())
    assert list(stored) == ["easse", "paper"]
    for variant, scores in stored.items():
        scores["signature"] = " ".join(scores.pop("signatures").values())
        direct = dress.score(
            corpus.source, corpus.good, [corpus.ref0, corpus.ref1], variant=variant
        )
        faults = fault_rates(corpus.source, corpus.good) if variant == "easse" else {}
        assert scores == direct | faults | {"lines": 30, "references": 2}
    by_sentence = json.loads((first / "sentence_sari.json").read_text())
    assert len(by_sentence) == 30 and 1 < max(by_sentence) <= 100
    assert all(path.read_bytes() == (second / path.name).read_bytes() for path in first.iterdir())


def test_the_edits_stage_equals_the_command(build, command):
    stored = json.loads((build("good", edits_stage, variant="paper") / "edits.json").read_text())
    printed = command("edits", "--source", "source", "--outputs", "good", "--json")
    assert json.loads(printed.out) == [{"output": "good", **stored}]


def resampled(folders, name, variant="easse"):
    runs = [np.load(folder / f"statistics.{variant}.npz")[name] for folder in folders]
    return resample(STANDARD[name].under(variant), runs, 200, 1)


def test_seeds_are_averaged_within_each_resample(build):
    good, alike, poor = map(build, ("good", "alike", "poor"))
    alone = resampled([good], "sari").against(resampled([poor], "sari"))
    halved = resampled([good, poor], "sari").against(resampled([poor], "sari"))
    assert halved["delta"] == approx(alone["delta"] / 2)
    assert halved["ci"] == approx([end / 2 for end in alone["ci"]])
    for name in STANDARD:
        reordered = resampled([poor, good, alike], name)
        assert resampled([good, alike, poor], name).against(reordered)["p"] == 1


def test_an_interval_surrounds_its_score(build):
    folder = build("good")
    intervals = {name: resampled([folder], name, "paper").interval for name in STANDARD}
    scores = json.loads((folder / "scores.json").read_text())["paper"]
    assert intervals.pop("fkgl") is None
    assert all(low < scores[metric] < high for metric, (low, high) in intervals.items())


@pytest.fixture
def pretend_easse(corpus, monkeypatch):
    """EASSE is not installed in CI. This stand-in tests how we react to its answers, no more."""
    scores = dress.score(corpus.source, corpus.good, [corpus.ref0, corpus.ref1])

    def install(wrong):
        write_lines(Path("site/easse/__init__.py"), [])
        for metric in ("sari", "bleu", "fkgl"):
            value = scores[metric] + 0.01 * (metric == wrong)
            code = f"def corpus_{metric}(*texts, **options): return {value!r}"
            write_lines(Path(f"site/easse/{metric}.py"), [code])
        monkeypatch.syspath_prepend(Path("site").resolve())

    yield install
    for name in ("easse", "easse.sari", "easse.bleu", "easse.fkgl"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("metric", ["sari", "bleu"])
def test_the_easse_check_fails_on_sari_or_bleu(build, pretend_easse, metric):
    pretend_easse(wrong=metric)
    with pytest.raises(UserError, match=rf"{metric.upper()} is [\d.]+ here but"):
        build("good", easse_check=True)


@pytest.mark.parametrize("metric", ["fkgl", None])
def test_the_easse_check_only_warns_of_fkgl(build, pretend_easse, caplog, metric):
    pretend_easse(wrong=metric)
    assert (build("good", easse_check=True) / "scores.json").exists()
    assert ("FKGL is" in caplog.text) == bool(metric)


def test_without_punkt_the_easse_check_says_so_and_compares_the_rest(build, pretend_easse, caplog):
    pretend_easse(wrong="sari")
    code = "def corpus_fkgl(*texts, **options): raise LookupError('Resource punkt_tab not found.')"
    write_lines(Path("site/easse/fkgl.py"), [code])
    with pytest.raises(UserError, match="SARI is"):
        build("good", easse_check=True)
    assert "nltk.downloader punkt_tab" in caplog.text


def test_a_missing_easse_names_the_setting(monkeypatch):
    monkeypatch.setitem(sys.modules, "easse", None)
    with pytest.raises(UserError, match="easse_check is on, but EASSE is not installed"):
        require_easse()
