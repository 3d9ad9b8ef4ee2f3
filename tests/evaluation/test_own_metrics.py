"""Choosing metrics, ours and a user's: on the command line, in Python and in a scenario."""

import csv
import json
import re
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import dress
from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.stages import score as score_stage
from dress.text.writing import write_json, write_lines
from tests.support import ROOT, TINY, make_job

IDEAS = """
from pathlib import Path

def words(sources, outputs, references, scale: float = 1):
    with open("calls", "a") as calls:
        calls.write("x")
    return [scale * len(output.split()) for output in outputs]

words.higher_is_better = False

def second(sources, outputs, references):
    return [len(line) for line in references[1]]

class Known:
    title, decimals = "Known %", 3
    def inputs(self, planner):
        return {"list": planner.file("known.txt")}
    def load(self, files, device):
        self.known = Path(files["list"]).read_text().split()
    def count(self, sources, outputs, references):
        return [(sum(w in self.known for w in o.split()), len(o.split())) for o in outputs]
    def score(self, totals):
        return 100 * totals[0] / totals[1]
    def signature(self, sources, references):
        return {"list": "two words"}

def few(sources, outputs, references): return [1]
def nan(sources, outputs, references): return [float("nan")] * len(outputs)
def pairs(sources, outputs, references): return [(1, 2)] * len(outputs)
def fails(sources, outputs, references): return 1 / 0
def output(sources, outputs, references): return [1] * len(outputs)
def spoils(sources, outputs, references):
    outputs[:] = references[0][:] = [""] * len(outputs)
    return [0] * len(outputs)
"""
CHOSEN = {
    "extensions": {
        "metrics": {"words": {"use": "ideas.py:words", "scale": 2}, "known": "ideas.py:Known"}
    },
    "evaluate": {"metrics": ["words", "bleu", "known"]},
}


@pytest.fixture(autouse=True)
def ideas(corpus, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("ideas.py").write_text(IDEAS)
    Path("known.txt").write_text("the a")


@pytest.fixture
def results(command):
    def call(flags, verb="score"):
        return json.loads(command(verb, "--source", "source", *flags.split(), "--json").out)

    return call


def lengths(lines):
    return [len(line.split()) for line in lines]


def known_share(lines):
    words = " ".join(lines).split()
    return 100 * sum(word in ("the", "a") for word in words) / len(words)


def test_metrics_that_read_no_references_need_none(results, corpus):
    [row] = results("--outputs good --metric fkgl ideas.py:words ideas.py:Known --by-line")
    assert list(row) == ["output", "fkgl", "words", "Known", "signature", "lines"]
    assert row["fkgl"] == results("--outputs good --refs ref0")[0]["fkgl"]
    assert row["lines"]["words"] == lengths(corpus.good)
    assert row["words"] == approx(np.mean(lengths(corpus.good)))
    assert row["Known"] == approx(known_share(corpus.good))
    assert re.fullmatch(r"fkgl\S+ words\S+ Known\S+\|list:two_words\|\S+", row["signature"])


@pytest.mark.parametrize("variant", ["easse", "paper"])
def test_a_line_is_scored_as_a_file_of_its_own(results, command, corpus, variant):
    flags = f"--outputs good --refs ref0 --by-line --variant {variant}"
    [row] = results(flags)
    alone = dress.score(corpus.source[4:5], corpus.good[4:5], [corpus.ref0[4:5]], variant=variant)
    assert {name: values[4] for name, values in row["lines"].items()} == {
        name: alone[name] for name in ("sari", "bleu", "fkgl")
    }
    printed = command("score", "--source", "source", *flags.split()).out.splitlines()
    assert printed[5].split()[:3] == ["good", "5", f"{alone['sari']:.2f}"]


def test_references_come_by_file_and_a_metric_cannot_spoil_the_text(results, corpus):
    files = "--outputs good --refs ref0 ref1"
    Path("by_module.py").write_text(IDEAS)
    [row] = results(f"{files} --metric ideas.py:spoils by_module:second sari")
    sys.modules.pop("by_module")
    assert row["second"] == approx(np.mean(list(map(len, corpus.ref1))))
    assert row["sari"] == results(files)[0]["sari"]


def test_compare_resamples_a_users_metric(results, corpus):
    flags = "--outputs good --baseline poor --metric ideas.py:words --resamples 20 --seed 7"
    [row] = results(flags, "compare")
    gains = np.subtract(lengths(corpus.good), lengths(corpus.poor))
    deltas = gains[np.random.default_rng(7).integers(30, size=(20, 30))].mean(axis=1)
    assert row["words"]["ci"] == approx(np.percentile(deltas, [2.5, 97.5]))


def test_the_function_takes_names_and_functions(corpus):
    def letters(sources, outputs, references):
        return np.array([len(output) for output in outputs])

    scores = dress.score(["a", "b"], ["x", "xyz"], metrics=["fkgl", letters], by_line=True)
    assert (scores["letters"], scores["lines"]["letters"]) == (2, [1, 3])
    with pytest.raises(UserError, match="'sari' reads references"):
        dress.score(["a"], ["b"])


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        ("blue", "No metric is called 'blue'. Did you mean 'bleu'"),
        ("bleu", "'bleu' reads references, so --source needs --refs"),
        ("absent.py:f", "absent.py does not exist"),
        ("ideas.py:word", "Did you mean 'words'"),
        ("ideas.py:second", "(ideas.py:second) failed in ideas.py, line 12: LookupError: it reads"),
        ("ideas.py:few", "(ideas.py:few) returned 1 results for 30"),
        ("ideas.py:nan", "(ideas.py:nan) returned nan"),
        ("ideas.py:pairs", "(ideas.py:pairs) returned (1, 2), not a finite number"),
        ("ideas.py:fails", "(ideas.py:fails) failed in ideas.py, line 30: ZeroDivisionError"),
        ("ideas.py:output", "has a name that is taken"),
    ],
)
def test_a_wrong_metric_gets_one_message(command, metric, message):
    flags = ["--source", "source", "--outputs", "good", "--metric", metric]
    printed = command("score", *flags, status=2)
    assert message in printed.err and printed.err.count("\n") == 1


def test_a_scenario_shows_the_chosen_metrics(corpus):
    settings = {
        "datasets": ["own"],
        "corpora": {"own": {"test": {"complex": "source", "simple": "ref0"}}},
        "outputs": {"Mine": {"own": "good"}},
    }
    plan = plan_from_files([ROOT / "config/released.yaml"], settings | CHOSEN)
    for recipe in plan.recipes.values():
        if recipe.stage not in ("figure", "report"):
            build(recipe, plan.settings, threads=1)

    def read(name):
        return Path(plan.published[f"results/{name}"].path).read_text()

    entry = json.loads(read("metrics.json"))["own"]["Mine"]
    assert list(entry)[:4] == ["words", "bleu", "known", "variant"]
    assert entry["words"] == approx(2 * np.mean(lengths(corpus.good)))
    *_, row = csv.DictReader(read("tables/table1.csv").splitlines())
    assert list(row)[3:7] == ["words", "BLEU", "Known %", "Variant"]
    assert row["Known %"] == f"{known_share(corpus.good):.3f}"
    assert "Higher BLEU and Known % are better; a lower words is better." in read(
        "tables/table1.md"
    )
    *_, tested = csv.DictReader(read("tables/significance.csv").splitlines())
    assert (tested["Metric"], tested["Score"]) == ("Known %", row["Known %"])
    assert float(tested["Low"]) < float(tested["Score"]) < float(tested["High"])


def test_a_further_metric_is_counted_once_for_both_variants(corpus, tmp_path):
    scoring = {"form": "tokens", "source": corpus.source, "references": [corpus.ref0]}
    write_json(tmp_path / "scoring.json", {"paper": scoring, "easse": scoring})
    write_lines(tmp_path / "easse.txt", corpus.good)
    write_lines(tmp_path / "paper.txt", corpus.poor)
    plan = plan_from_files([TINY], CHOSEN | {"evaluate": {"metrics": ["words"]}})
    recipe = next(recipe for recipe in plan.recipes.values() if recipe.stage == "score")
    inputs = {"split": tmp_path, "output": tmp_path}
    job = make_job(tmp_path, recipe.settings, inputs, extensions=recipe.extensions)
    score_stage.run(job)
    scores = json.loads((job.out / "scores.json").read_bytes())
    assert scores["paper"]["words"] == approx(2 * np.mean(lengths(corpus.good)))
    assert Path("calls").read_text() == "x"


def test_a_metric_enters_only_the_keys_of_the_jobs_that_use_it():
    def stages_changed(before, after):
        return {after.recipes[name].stage for name in after.recipes.keys() - before.recipes.keys()}

    shown = {"metrics", "table", "figure", "report"}
    plain, chosen = plan_from_files([TINY]), plan_from_files([TINY], CHOSEN)
    fewer = plan_from_files([TINY], {"evaluate": {"metrics": ["sari"]}})
    assert stages_changed(plain, fewer) == shown
    assert stages_changed(plain, chosen) == {"score", *shown}
    Path("ideas.py").write_text(IDEAS.replace("1 / 0", "2 / 0"))
    assert stages_changed(chosen, plan_from_files([TINY], CHOSEN)) == set()
    Path("ideas.py").write_text(IDEAS.replace("100 *", "10 *"))
    assert stages_changed(chosen, plan_from_files([TINY], CHOSEN)) == {"score", *shown}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"evaluate": {"metrics": ["sarri"]}}, "evaluate.metrics.*Did you mean 'sari'"),
        ({"evaluate": {"metrics": []}}, "evaluate.metrics"),
        ({"extensions": {"metrics": {"copies": "ideas.py:words"}}}, "name is taken"),
        ({"extensions": {"metrics": {"p": "ideas.py:Path"}}}, "has no method 'count'"),
    ],
)
def test_a_mistake_in_a_scenario_is_named_before_any_job(settings, message):
    with pytest.raises(UserError, match=message):
        plan_from_files([TINY], settings)
