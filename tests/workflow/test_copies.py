"""The readable paths are one run's, whole, and never cost the user an edit or an earlier table."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

from dress.cli.main import main
from dress.pipeline.copies import running, take_turn
from dress.pipeline.experiment import plan_from_files
from dress.provenance.publishing import read_record
from dress.stages.planning.keys import TRAININGS
from tests.support import ROOT, TINY, copy_run, jobs_in, snakemake, tiny_with

TABLE = Path("results/tables/table1.md")


@pytest.fixture(autouse=True)
def built(tiny_run, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_run(tiny_run, tmp_path / "run"))
    return tmp_path / "run"


def ask(*arguments, check=True, **changes):
    scenario = tiny_with(Path.cwd(), **changes)
    return snakemake(Path.cwd(), *arguments, "--configfile", scenario, check=check)


def test_a_damaged_table_in_the_store_is_not_published():
    stored = Path(read_record(TABLE)["path"])
    stored.write_text("| DRESS | 99.99 |")
    TABLE.unlink()
    result = ask(TABLE, check=False)
    assert result.returncode and not TABLE.exists()
    assert f"{stored} is not what its manifest records. Remove {stored.parent}" in result.stderr


def test_a_damaged_copy_is_restored_and_an_edited_one_is_set_aside():
    metrics, weights = (
        Path("results/metrics.json"),
        Path("results/models/tiny/DRESS/vocab/source.txt"),
    )
    before = metrics.read_bytes(), weights.read_bytes()
    metrics.write_text("")
    weights.write_text("")
    TABLE.write_text("my own wording")
    result = ask(TABLE, metrics, weights.parents[1], scenario="renamed")
    assert (metrics.read_bytes(), weights.read_bytes()) == before
    (aside,) = Path("results/set-aside").glob("*/tables/table1.md")
    assert aside.read_text() == "my own wording" and f"{TABLE} is now {aside}" in result.stderr
    assert "renamed" in TABLE.read_text()


def test_an_outdated_table_is_withdrawn_even_when_nothing_is_to_be_done():
    outdated, changes = Path("results/tables/significance.md"), {"evaluate": {"baseline": "Copy"}}
    before = outdated.read_text()
    ask(TABLE, "--dry-run", **changes)
    ask("results/no-such-target", check=False, **changes)
    assert outdated.exists()
    assert "Nothing to be done" in ask(TABLE, **changes).stderr
    assert TABLE.exists() and not outdated.exists()
    assert Path("results/earlier/tables/significance.md").read_text() == before


def test_a_run_that_fails_leaves_the_earlier_tables_marked_as_such():
    before = TABLE.read_text()
    result = ask(TABLE, check=False, vocabulary={"rare_count": 10_000})
    assert result.returncode and "results/earlier/" in result.stderr and not TABLE.exists()
    assert Path("results/earlier/tables/table1.md").read_text() == before


@pytest.mark.parametrize("flag", ["-F", "-f"])
def test_every_way_of_forcing_is_refused_if_it_would_outdate_a_training(flag):
    plan = plan_from_files([TINY])
    (pretrain,) = (each.folder for each in plan.recipes.values() if each.stage == "pretrain")
    target = "results/models/tiny/EncDecA" if flag == "-F" else pretrain / "manifest.json"
    result = ask(target, flag, check=False)
    assert result.returncode == 2 and "Forcing would outdate" in result.stderr
    assert all(each.is_built for each in plan.recipes.values()) and TABLE.exists()


def test_a_second_run_builds_at_once_and_publishes_after_the_first(built):
    first, before = plan_from_files([TINY]), TABLE.read_text()
    scenario = tiny_with(built, scenario="second")
    stored = Path(plan_from_files([scenario]).published[str(TABLE)].path)
    command = [sys.executable, "-P", "-m", "snakemake", TABLE, "--directory", built]
    with running(first):
        assert take_turn(first)
        second = subprocess.Popen([*command, "--cores", "1", "--configfile", scenario], cwd=ROOT)
        log = Path("results/logs/turn.log")
        while second.poll() is None and not (stored.exists() and log.exists() and log.read_text()):
            time.sleep(0.2)
        assert second.poll() is None and "publishes after it" in log.read_text()
        assert TABLE.read_text() == before
    assert second.wait() == 0
    assert [path.name for path in TABLE.parent.iterdir()] == [TABLE.name]
    assert "second" in TABLE.read_text()


def test_a_corpus_that_becomes_licensed_leaves_the_shared_store_and_trains_nothing(capsys):
    licensed = {"corpora": {"tiny": {"licensed": True}}}
    result = ask("--dry-run", check=False, **licensed)
    assert result.returncode == 2 and "`dress relocate`" in result.stderr

    assert main(["relocate", "--configfile", str(tiny_with(Path(), **licensed))]) == 0
    left = {path.name.partition("-")[0] for path in Path("results/store").iterdir()}
    assert left <= {"generate", "score", "edits", "metrics", "table", "figure"}
    assert not list(Path("results/store").glob("*/table3.md"))
    assert main(["verify"]) == 0, capsys.readouterr()
    assert jobs_in(ask("--dry-run", **licensed)).keys().isdisjoint([*TRAININGS, "prepare"])
