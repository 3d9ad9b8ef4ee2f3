from pathlib import Path

from dress.pipeline.experiment import plan_from_files
from dress.pipeline.frozen import freeze
from dress.provenance.locks import locked
from tests.support import TINY, tiny_with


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
