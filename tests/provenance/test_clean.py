import shutil
from pathlib import Path

from dress.pipeline.experiment import plan_from_files
from dress.pipeline.frozen import freeze, mark_started
from dress.provenance.locks import locked
from tests.support import ROOT, TINY, tiny_with


def files():
    return {path for path in Path().rglob("*") if path.is_file()}


def stages():
    return {path.name.partition("-")[0] for path in Path("results/store").iterdir()}


def test_it_lists_by_default_and_removes_only_what_is_outdated(built, command):
    assert "Nothing to remove" in command("clean", "--configfile", TINY)
    scenario = tiny_with(built, reward={"fluency": 0.3})
    before = files()
    listing = command("clean", "--configfile", scenario)
    assert "results/store/reinforce-" in listing and "pretrain-" not in listing
    both = ["--configfile", scenario, "--configfile", TINY]
    assert "Nothing to remove" in command("clean", *both, "--remove")
    assert files() == before

    needed = [recipe for recipe in plan_from_files([scenario]).recipes.values() if recipe.is_built]
    command("clean", "--configfile", scenario, "--remove")
    assert set(Path("results/store").iterdir()) == {recipe.folder for recipe in needed}
    assert Path("results/models/tiny/EncDecA").exists()
    assert not Path("results/models/tiny/DRESS").exists()
    assert "0 faults" in command("verify")


def test_it_leaves_what_it_did_not_make(built, command):
    (lm,) = Path("results/store").glob("lm-*")
    own = [
        lm / "notes.txt",
        Path("results/store/my-backup/a"),
        Path("results/store/mine-0123456789abcdef/a"),
        Path("results/work/scratch/a"),
        Path("results/tables/mine.tex"),
        Path("results/outputs/tiny/EncDecA.txt"),
    ]
    for path in own:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    command("clean", "--configfile", tiny_with(built, seeds=[2]), "--remove")
    assert [path.read_text() for path in own] == ["mine"] * len(own)
    assert "sae" not in stages() and "pretrain" in stages()


def test_it_leaves_a_running_job_and_all_that_its_run_needs(built, command):
    other = plan_from_files([tiny_with(built, reward={"fluency": 0.3})])
    freeze(other)
    (job,) = (recipe for recipe in other.recipes.values() if recipe.stage == "reinforce")
    work = Path("results/work", job.name)
    work.mkdir()
    arguments = ["clean", "--configfile", tiny_with(built, seeds=[2]), "--remove"]
    with locked(job.name):
        command(*arguments)
    assert work.exists() and "pretrain" in stages() and "reinforce" not in stages()
    command(*arguments)
    assert not work.exists() and "pretrain" not in stages()


def test_with_no_scenario_named_the_last_run_stays_and_the_rest_goes(built, command):
    before = files()
    abandoned = Path("results/work/pretrain-0123456789abcdef")
    abandoned.mkdir()
    assert "does not need 1 item" in command("clean")
    command("clean", "--remove")
    assert files() == before and not abandoned.exists()
    command("clean", "--configfile", ROOT / "config/config.yaml", "--remove")
    assert not stages()


def test_a_last_run_that_had_nothing_to_do_stays_too(built, command):
    mark_started(plan_from_files([tiny_with(built, seeds=[2])]))
    freeze(plan_from_files([TINY]))  # all that a run does when its targets are in place
    before = files()
    command("clean", "--remove")
    assert files() == before


def test_with_no_scenario_named_and_no_last_run_nothing_is_removed(built, command):
    shutil.rmtree("results/runs")  # as after `dvc pull`
    before = files()
    assert "--configfile" in command("clean", "--remove", status=2)
    assert files() == before
