import json
import re
import shutil
from importlib.util import find_spec

import pytest
import yaml

from dress.errors import UserError
from dress.pipeline.parameters import plan_scenario
from dress.stages.planning.keys import TRAININGS
from tests.support import (
    ROOT,
    TINY,
    copy_project,
    copy_run,
    jobs_in,
    run,
    skip_outside_ci,
    tiny_with,
)

TABLE = "results/tables/table1.tex"


@pytest.fixture
def shell(tmp_path):
    if not find_spec("dvc"):
        skip_outside_ci("needs DVC")
    who = {"NAME": "Test", "EMAIL": "test@example.org"}
    env = {f"GIT_{role}_{key}": who[key] for role in ("AUTHOR", "COMMITTER") for key in who}
    env["DVC_SITE_CACHE_DIR"] = tmp_path / "site cache"
    return lambda folder, *command: run(command, cwd=folder, env=env)


def parameters(folder, scenario, targets="all"):
    text = (ROOT / "params.yaml").read_text()
    text = re.sub(r"(?m)^configfile: \S+", f"configfile: {scenario}", text)
    (folder / "params.yaml").write_text(text.replace("targets: all", f"targets: {targets}"))
    return folder / "params.yaml"


def test_experiment_and_round_trip_through_a_folder(tiny_run, tmp_path, shell):
    project, remote = copy_project(tmp_path / "my project"), tmp_path / "remote"
    shutil.copytree(copy_run(tiny_run, tmp_path / "run"), project, dirs_exist_ok=True)
    parameters(project, "tests/tiny.yaml", TABLE)
    (project / "results/licensed").mkdir()
    (project / "results/licensed/text").write_text("confidential")
    shutil.copy(project / "results/outputs/tiny/Truncate.txt", project / "mine.txt")
    shell(project, "git", "init")
    shell(project, "dvc", "remote", "add", "--default", "folder", remote)
    assert jobs_in(shell(project, "dvc", "repro")).keys() <= {"dvc"}
    shell(project, "git", "add", "--all")
    shell(project, "git", "commit", "--message", "Baseline")

    # DVC resets the store as an experiment starts; what plain Snakemake built must survive that.
    model = "results/models/tiny/DRESS-LS"
    shell(project, "snakemake", model, "--configfile", TINY, "--config", "decode={eta: 0.9}")
    changes = ["-S", "decode.eta=0.9", "-S", "+outputs.Mine.tiny=mine.txt"]
    changed = shell(project, "dvc", "exp", "run", *changes)
    assert jobs_in(changed)["decode"] == 1 and not jobs_in(changed).keys() & {*TRAININGS, "bundle"}
    params = json.loads(shell(project, "dvc", "params", "diff", "--json").stdout)
    assert params["params.yaml"]["decode.eta"]["new"] == 0.9
    metrics = json.loads(shell(project, "dvc", "metrics", "diff", "--json").stdout)
    assert metrics["results/dvc/scores.json"]["tiny.Mine.sari"]["new"] > 0
    shell(project, "dvc", "plots", "show")
    page = (project / "dvc_plots/index.html").read_text()
    assert "valid_reward" in page and "pretrain.tiny.seed1" in page

    # A plain `dvc repro` would now train again, were it not for the record in the store.
    with (project / "dress/rewards/fluency.py").open("a") as file:
        file.write("\nUNUSED = 1\n")
    keep = ["python", "-m", "dress", "keep", "--configfile", "params.yaml", "--reason", "unused"]
    assert "Kept 1 artifact" in shell(project, *keep).stdout
    shutil.copy(project / "results/outputs/tiny/Copy.txt", project / "mine.txt")
    jobs = jobs_in(shell(project, "dvc", "repro"))
    assert jobs["score"] == 1 and not jobs.keys() & set(TRAININGS)
    shell(project, "git", "commit", "--all", "--message", "Another eta")
    assert shell(project, "git", "status", "--porcelain").stdout == ""
    shell(project, "dvc", "push")
    pushed = [path.read_bytes() for path in remote.rglob("*") if path.is_file()]
    assert pushed and b"confidential" not in pushed

    clone = tmp_path / "clone"
    shell(tmp_path, "git", "clone", project, clone)
    shell(clone, "dvc", "pull")
    assert jobs_in(shell(clone, "dvc", "repro")).keys() <= {"dvc"}
    assert (clone / TABLE).read_bytes() == (project / TABLE).read_bytes()


def test_params_lie_over_the_scenario(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = parameters(tmp_path, TINY)
    with file.open("a") as more:
        more.write("pretrain: {epochs: 7}\n")
    settings = plan_scenario([file]).settings
    assert (settings.scenario, settings.pretrain.epochs, settings.reward.beta) == ("tiny", 7, 0.1)
    assert plan_scenario([parameters(tmp_path, "config/config.yaml")]) == plan_scenario([])


def test_an_edit_that_the_scenario_would_hide_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("pretrain: {epochs: 7}\n")
    with pytest.raises(UserError, match=r"'pretrain.epochs' to 7, but tiny.yaml hides"):
        plan_scenario([parameters(tmp_path, TINY)])


@pytest.mark.parametrize(
    ("base", "scenario"),
    [
        ("checkpoints: {minutes: 5}", "checkpoints: {minutes: 30}"),
        ("checkpoints: {minutes: 2}", "checkpoints: {minutes: 2.0}"),
        ("pretrain: {learning_rate: 1e-3}", "pretrain: {learning_rate: 0.01}"),
        ("reward: {fluency: [0, 1]}", "reward: {fluency: [0.0, 1.0]}"),
    ],
)
def test_another_spelling_of_a_number_is_no_edit(tmp_path, monkeypatch, base, scenario):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text(base)
    file = tiny_with(tmp_path, **yaml.safe_load(scenario))
    assert plan_scenario([parameters(tmp_path, file)]).settings == plan_scenario([file]).settings
