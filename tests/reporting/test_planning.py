"""What is planned for a scenario, what each result depends on, and mistakes found early."""

from itertools import pairwise
from pathlib import Path

import pytest

from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.reporting.figures import curves, model, workflow
from dress.stages.planning.keys import STAGES, stage_code
from tests.support import ROOT, TINY, make_job

RELEASED = ROOT / "config" / "released.yaml"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shown(plan, folder):
    return {Path(path).stem for path in plan.published if path.startswith(f"results/{folder}/")}


def recipe(plan, path):
    return plan.recipes[plan.published[f"results/{path}"].artifact]


def test_only_what_the_scenario_can_fill_is_planned():
    tables = {"table1", "table2", "table3", "table4", "datasets", "significance", "faults"}
    figures = {"model", "scores", "ratings", "edits", "workflow"}
    released = plan_from_files([RELEASED])
    assert (shown(released, "tables"), shown(released, "figures")) == (
        tables | {"reproduction", "claims"},
        figures,
    )
    pretrained = plan_from_files([TINY], {"systems": ["EncDecA"]})
    assert shown(pretrained, "tables") == tables
    assert shown(pretrained, "figures") == figures | {"training", "attention"}


def test_table1_needs_only_scores():
    plan = plan_from_files([TINY])
    inputs = recipe(plan, "tables/table1.tex").inputs.values()
    assert {plan.recipes[link.artifact].stage for link in inputs} == {"score"}


def test_only_results_that_quote_licensed_text_are_stored_apart():
    plan = plan_from_files([RELEASED])
    apart = {
        Path(path).stem
        for path, link in plan.published.items()
        if link.licensed and Path(path).parent.name in ("results", "tables", "figures")
    }
    assert apart == {"table3", "report"}


def test_the_code_of_tables_and_figures_is_in_no_other_key():
    for name in STAGES:
        drawing = [
            path
            for path in stage_code(name, ())
            if path.startswith(("reporting/tables", "reporting/figures"))
        ]
        assert bool(drawing) == (name in ("table", "figure", "report"))


def test_where_and_how_jobs_run_changes_no_key(tmp_path):
    def planned(folder, **settings):
        (tmp_path / folder).mkdir()
        (file := tmp_path / folder / "mine.txt").write_text("A line.\n" * 16)
        return plan_from_files([TINY], {"outputs": {"Mine": {"tiny": str(file)}}, **settings})

    changed = {"device": "cpu", "checkpoints": {"minutes": 1}, "cluster": {"allow_cpu": True}}
    assert planned("here").recipes.keys() == planned("there", **changed).recipes.keys()


def test_printed_rows_stand_in_for_released_outputs():
    def printed_rows(**settings):
        return recipe(plan_from_files([RELEASED], settings), "tables/table1.tex").settings[
            "published"
        ]

    assert printed_rows() == {}
    assert list(printed_rows(released=False)) == ["newsela", "wikismall", "wikilarge"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"report": {"examples": {"indices": [16]}}}, "indices' has 16.* from 0 to 15"),
        ({"report": {"examples": {"count": 1000}}}, "report.examples.count"),
        ({"report": {"ratings": {"tinny": "notes.txt"}}}, "Did you mean 'tiny'"),
        ({"report": {"ratings": {"tiny": "absent.json"}}}, "absent.json, which does not exist"),
        ({"report": {"ratings": {"tiny": "notes.txt"}}}, "notes.txt is not a file from"),
        ({"evaluate": {"baseline": "dress"}}, "Did you mean 'DRESS'"),
    ],
)
def test_a_mistake_is_named_before_any_job(tmp_path, settings, message):
    (tmp_path / "notes.txt").write_text("item,Fluency\n")
    with pytest.raises(UserError, match=message):
        plan_from_files([TINY], settings)


def test_the_model_figure_shows_the_runs_own_policy_and_rewards(tmp_path):
    def words(**settings):
        planned = recipe(plan_from_files([TINY], settings), "figures/model.pdf")
        [axes] = model.draw(make_job(tmp_path, planned.settings), "").axes
        return " ".join(text.get_text() for text in axes.texts)

    assert all(part in words() for part in ("attention", "h^S_1", "Fluency", "auto-encoder"))
    Path("ideas.py").write_text("def brevity(rewrites): ...")
    other = words(
        systems=["DRESS"],
        policy={"model": "some/t5"},
        extensions={"rewards": {"brevity": "ideas.py:brevity"}},
        reward={"fluency": 0, "brevity": 1, "relevance_model": "some/bert"},
    )
    assert all(part in other for part in ("pretrained", "t5", "brevity", "Relevance"))
    assert not any(part in other for part in ("attention", "h^", "Fluency", "auto-encoder"))


def test_the_reward_figure_has_a_panel_for_a_users_reward(tmp_path):
    Path("log").write_text('{"epoch": 0, "valid_reward": 1, "valid_brevity": 0.25}')
    trainings = [{"heading": "tiny", "logs": {"reinforce": ["log"]}}]
    settings = {"trainings": trainings, "model": {"rewards": ["simplicity", "brevity"]}}
    figure = curves.reward(make_job(tmp_path, settings, {"log": Path("log")}), "")
    [panel] = [axes for axes in figure.axes if axes.get_title() == "brevity"]
    assert list(panel.lines[0].get_ydata()) == [0.25]


def test_the_workflow_figure_drops_implied_arrows_and_one_that_leads_back(tmp_path):
    stages = ["pretrain", "reinforce", "bundle", "decode"]
    edges = [*pairwise(stages), ("pretrain", "bundle"), ("bundle", "reinforce")]
    job = make_job(tmp_path, {"edges": edges, "jobs": dict.fromkeys(stages, 1)})
    [axes] = workflow.draw(job, "").axes
    downwards = sorted(axes.texts, key=lambda text: -text.get_position()[1])
    assert [text.get_text() for text in downwards[:4]] == stages
    assert len(axes.patches) == 4 + 3  # boxes and arrows
