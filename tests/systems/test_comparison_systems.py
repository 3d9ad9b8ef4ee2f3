"""PBMT-R, Hybrid and SBMT-SARI, from the plan to their tables and bundles."""

import csv
import json
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from dress.errors import UserError
from dress.pipeline.costs import wants_gpu
from dress.pipeline.experiment import plan_from_files
from dress.systems.phrase_based import needs
from dress.systems.phrase_based.clauses import Parser, deletions, sentences_of, splits
from dress.systems.phrase_based.structure import Choice
from dress.text.reading import read_lines
from tests.support import (
    ROOT,
    copy_run,
    dress,
    jobs_in,
    require_phrases,
    skip_outside_ci,
    snakemake,
    tiny_with,
)

THREE = ["PBMT-R", "Hybrid", "SBMT-SARI"]


@pytest.fixture(scope="module")
def parser():
    require_phrases()
    try:
        return needs.installed_parser("en_core_web_sm")
    except UserError as error:
        return skip_outside_ci(str(error))


@pytest.fixture(scope="module")
def built(tiny_run, tmp_path_factory, parser):
    folder = copy_run(tiny_run, tmp_path_factory.mktemp("comparison"))
    (folder / "words.txt").write_text("physician doctor\n")
    phrases = {"paraphrases": "words.txt", "complexity": None, "tuning_rounds": 2}
    files = tiny_with(folder, phrases=phrases), ROOT / "config/comparison.yaml"
    targets = [f"results/tables/table{number}.csv" for number in (1, 4)]
    targets += [
        f"results/{path}"
        for path in (
            "metrics.json",
            "outputs/tiny/Hybrid.txt",
            "outputs/tiny/Copy.txt",
            "models/tiny/Hybrid",
        )
    ]
    return folder, files, jobs_in(snakemake(folder, *targets, "--configfile", *files))


def test_the_tables_have_six_trained_rows_and_the_three_share_their_steps(built):
    folder, files, jobs = built
    for name in ("table1", "table4"):
        with open(folder / f"results/tables/{name}.csv") as file:
            rows = [
                row["System"] for row in csv.DictReader(file) if row["Origin"] == "trained here"
            ]
        assert rows == ["EncDecA", "DRESS", "DRESS-LS", *THREE]
    assert jobs["train"] == 7 and "pretrain" not in jobs
    scores = json.loads((folder / "results/metrics.json").read_text())["tiny"]
    assert all(scores[name]["sari"] > scores["Copy"]["sari"] + 5 for name in THREE)
    assert scores["PBMT-R"]["easse"]["copies"] < 0.2  # only where so few pairs gave no rule
    with chdir(folder):
        plan = plan_from_files(files)
    theirs = [each for each in plan.recipes.values() if any(name in each.label for name in THREE)]
    assert theirs and not any(wants_gpu(each, plan.settings) for each in theirs)


def test_a_moved_model_simplifies_and_its_audit_reaches_the_alignment(built, tmp_path):
    folder, *_ = built
    moved = shutil.copytree(folder / "results/models/tiny/Hybrid", tmp_path / "model")
    source = "results/outputs/tiny/Copy.txt"
    result = dress("simplify", "--model", moved, "--no-guard", source, cwd=folder)
    assert result.stdout.splitlines() == read_lines(folder / "results/outputs/tiny/Hybrid.txt")
    assert "word alignment" in dress("audit", "results/models/tiny/Hybrid", cwd=folder).stdout


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "The king opened the gate , and the army entered the town .",
            ["The king opened the gate .", "the army entered the town ."],
        ),
        (
            "The bridge was built in 1900 and destroyed by a storm .",
            ["The bridge was built in 1900 .", "The bridge was destroyed by a storm ."],
        ),
        (
            "The mayor , who lives here , resigned .",
            ["The mayor resigned .", "The mayor lives here ."],
        ),
        ("You can pay now or you can pay later .", ["You can pay now or you can pay later ."]),
    ],
)
def test_hybrid_splits_into_whole_sentences(parser, sentence, expected):
    [tree] = Parser(parser).parse([sentence.split()])
    found = sentences_of(sentence.split(), list(splits(tree)), [])
    assert [" ".join(words) for words in found] == expected


def test_hybrid_may_delete_modifiers_but_no_subject_verb_or_negation(parser):
    sentence = "The old king -LRB- a Dane -RRB- did not open the gate in May ."
    tokens = sentence.split()
    [tree] = Parser(parser).parse([tokens])
    [left] = sentences_of(tokens, [], list(deletions(tree)))
    assert " ".join(left) == "The king did not open the gate ."


def test_a_choice_is_made_as_often_as_the_corpus_makes_it():
    seen = [(("amod",), n < 6) for n in range(10)] + [(("prep",), n < 3) for n in range(30)]
    choice = Choice.learn(seen)
    # 9 of 40 are done, and each context trusts that rate as much as ten examples of its own.
    assert choice.bar == choice.probabilities["amod"] == pytest.approx((6 + 10 * 9 / 40) / 20)
    assert choice.probabilities["prep"] == pytest.approx((3 + 10 * 9 / 40) / 40)


@pytest.mark.parametrize(
    ("missing", "command"),
    [("kenlm", r"pip install '.\[phrases\]'"), ("en_core_web_sm", "spacy download en_core_web_sm")],
)
def test_what_is_missing_is_named_while_planning(tmp_path, monkeypatch, missing, command):
    monkeypatch.chdir(tmp_path)
    require_phrases()
    find = needs.find_spec
    monkeypatch.setattr(needs, "find_spec", lambda name: None if name == missing else find(name))
    with pytest.raises(UserError, match=command):
        plan_from_files([tiny_with(Path(), systems=["Hybrid"])])
    assert plan_from_files([tiny_with(Path())]).recipes
