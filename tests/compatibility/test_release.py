"""What release 6769ba7 left with its users works with the present package.

make_archive.py says what the archive holds. Import only names that users were promised.
"""

import csv
import json
import re
from pathlib import Path

import pytest

import dress
from dress.pipeline.parameters import plan_scenario
from dress.pipeline.stages import TRAININGS
from tests.compatibility.surface import PARTS, leaves, printed
from tests.support import ROOT, jobs_in, snakemake

EXPECTED = Path("../expected")


def released_rules(scenario, *arguments):
    options = {"root": Path.cwd(), "env": {"PYTHONPATH": ROOT}}
    return snakemake(Path.cwd(), *arguments, "--configfile", f"{scenario}.yaml", **options)


def keep(scenario):
    printed("keep", "--configfile", f"{scenario}.yaml", "--reason", "an upgrade")


def read_json(path):
    return json.loads(Path(path).read_bytes())


def lines(path):
    return Path(path).read_text(encoding="utf-8").splitlines()


def table2():
    rows = csv.DictReader(lines("results/tables/table2.csv"))
    return [[row[name] for name in ("System", "Fluency", "Adequacy", "Simplicity")] for row in rows]


def test_the_released_rules_make_the_same_results_from_the_kept_trainings():
    scores, ratings = dict(leaves(read_json("results/metrics.json"))), table2()
    outputs = lines("results/outputs/tiny/DRESS-LS.txt")
    targets = ["results/metrics.json", "results/outputs/tiny/DRESS-LS.txt"]
    targets.append("results/tables/table2.csv")
    for stage in ("decode", "score", "metrics", "table"):  # so that their jobs run in any case
        for manifest in Path("results/store").glob(f"{stage}-*/manifest.json"):
            manifest.unlink()
    for target in targets:
        Path(target).unlink()

    keep("rated")
    jobs = jobs_in(released_rules("rated", *targets))
    assert jobs["decode"] == 3 and not jobs.keys() & set(TRAININGS)
    assert lines("results/outputs/tiny/DRESS-LS.txt") == outputs
    found = dict(leaves(read_json("results/metrics.json")))
    for name in [name for name in scores if name.endswith("fault_any")]:
        # The release left wrong amounts out of it.
        released, amounts = scores.pop(name), found[name.replace("_any", "_amount")]
        assert released <= found[name] <= released + amounts
    assert {name: found.get(name) for name in scores} == pytest.approx(scores)
    assert table2() == ratings


@pytest.mark.parametrize("scenario", ["lstm", "pretrained"])
def test_after_keep_the_released_rules_plan_all_results_and_no_training(scenario):
    keep(scenario)
    jobs = jobs_in(released_rules(scenario, "--dry-run"))
    assert jobs["report"] == 1 and not jobs.keys() & set(TRAININGS)


def test_after_keep_interrupted_trainings_go_on_from_their_checkpoints():
    curves = [Path("results/curves/tiny", path.name) for path in EXPECTED.glob("*.jsonl")]
    scenario = Path("unfinished.yaml")  # it saves after each batch, which is slow
    scenario.write_text(scenario.read_text().replace("minutes: 0", "minutes: 5"))
    keep("unfinished")
    result = released_rules("unfinished", *curves)
    jobs = jobs_in(result)
    assert {stage: jobs[stage] for stage in TRAININGS if jobs[stage]} == {
        "pretrain": 1,
        "reinforce": 1,
    }
    assert len(re.findall("Resuming at epoch", result.stderr)) == 2
    for curve in curves:
        found, expected = ([*map(json.loads, lines(p))] for p in (curve, EXPECTED / curve.name))
        assert len(found) == len(expected)
        # Another processor rounds otherwise, and the difference grows with each epoch.
        for now, then in zip(found[:3], expected[:3], strict=True):
            valid = {name: value for name, value in then.items() if name.startswith("valid_")}
            assert {name: now[name] for name in valid} == pytest.approx(valid, rel=0.02)


def test_the_store_passes_verify_and_audit_before_and_after_keep():
    for _ in range(2):
        assert re.search(r"Checked [1-9].*: 0 faults", printed("verify"))
        trail = printed("audit", "results/tables/table1.tex")
        assert all(f"{stage}-" in trail for stage in ("generate", *TRAININGS))
        assert "no manifest" not in trail and "EDITED" not in trail
        keep("rated")


def test_a_crate_passes_verify_and_audit():
    assert re.search(r"Checked [1-9].*: 0 faults", printed("verify", "../crate"))
    assert printed("audit", "../crate/metrics.json") == printed("audit", "results/metrics.json")


@pytest.mark.parametrize("kind", ["lstm", "pretrained"])
def test_a_bundle_gives_the_same_outputs(kind):
    bundle, sources = f"../bundles/{kind}", "results/outputs/tiny/Copy.txt"
    expected = lines(EXPECTED / f"{kind}.txt")
    assert expected != lines(sources) and len(set(expected)) > 1
    assert dress.load(bundle).simplify(lines(sources), guard=False) == expected


def test_the_released_key_and_sheets_import_to_the_same_ratings():
    released = read_json("ratings/ratings.json")
    printed("ratings", "import", "ratings/random-1.csv", "ratings/random-2.csv")
    found = read_json("ratings/ratings.json")
    assert list(set(map(repr, leaves(released))) - set(map(repr, leaves(found)))) == []


@pytest.mark.parametrize("part", PARTS)
def test_all_that_the_release_offered_is_still_there(part):
    released = set(read_json(EXPECTED / "surface.json")[part])
    assert released and sorted(released - set(PARTS[part](ROOT))) == []


def test_the_released_catalog_is_still_read():
    plan = plan_scenario([], {"downloads": {"catalog": "config/catalog.yaml"}}, Path.cwd())
    assert "results/models/wikilarge/DRESS-LS" in plan.published


CHOICES = {
    "vary": ["together", "in_turn"],
    "precision": ["fp32", "bf16"],
    "device": ["auto", "cpu", "cuda"],
    "anonymize.tagger": ["auto", "stanza", "huggingface", "rules", "none"],
    "reinforce.optimizer": ["sgd", "adam"],
    "reinforce.baseline": ["learned", "greedy", "samples"],
    "decode.mix": ["linear", "log"],
    "decode.unk_offset": ["auto", 0, 1],
    "corpora.unused.format": ["table", "jsonl", "parlai"],
    "corpora.unused.tokenized": ["auto", True, False],
    "corpora.unused.keep": [["duplicate", "overlapping"]],
    "corpora.unused.columns.document": ["c"],
}


@pytest.mark.parametrize("name", CHOICES)
def test_each_released_choice_is_still_taken(name):
    for choice in CHOICES[name]:
        unused = {"file": "pairs.csv", "columns": {"complex": "a", "simple": "b"}}
        overrides = {"corpora": {"unused": unused}, "reinforce": {"samples": 2}}
        if choice == "huggingface":
            overrides["anonymize"] = {"model": "./hub/bert"}
        *sections, key = name.split(".")
        place = overrides
        for section in sections:
            place = place.setdefault(section, {})
        place[key] = choice
        settings = plan_scenario([Path("lstm.yaml")], overrides, ROOT).settings
        assert dict(leaves(settings.model_dump(mode="json")))[name] == choice
