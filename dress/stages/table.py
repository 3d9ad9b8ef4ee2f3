"""The `table` stage: one table as LaTeX, Markdown and CSV, and as JSON for the report."""

from dataclasses import asdict, replace

from dress.config.corpora import require_plain_name
from dress.config.reports import require_indices
from dress.errors import UserError
from dress.evaluation.loading import create_metric
from dress.evaluation.scorers import STANDARD
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.reporting.planned import Planned
from dress.reporting.tables import (
    agreement,
    claims,
    datasets,
    edits,
    examples,
    faults,
    gains,
    latex,
    leaderboard,
    markdown,
    paper,
    ratings,
    reproduction,
    scores,
    significance,
    spreadsheet,
    sweep,
)
from dress.stages.planning.datasets import known_size
from dress.stages.planning.planner import Planner
from dress.text.writing import write_json, write_text

# A table's module has `reads`, which gives None if the scenario cannot fill it, and `build`.
TABLES = {
    "table1": scores,
    "table2": ratings,
    "table3": examples,
    "table4": edits,
    "datasets": datasets,
    "significance": significance,
    "faults": faults,
    "claims": claims,
    "gains": gains,
    "reproduction": reproduction,
    "sweep": sweep,
}
ON_REQUEST = {"leaderboard": leaderboard, "agreement": agreement}  # `pipeline` plans these


def plan(planner: Planner, planned: Planned) -> dict[str, Recipe]:
    if indices := planner.settings.report.examples.indices:
        sizes = {each.name: known_size(planner, each) for _, each in planned.test_sets}
        if all(sizes.values()):
            require_indices(indices, sizes)
    recipes = {}
    for name, module in TABLES.items():
        if needs := module.reads(planned):
            needs = StageInputs({"notes": planner.notes}) | needs
            recipes[name] = _add(planner, name, needs, quotes_inputs=module is examples)
    for name, chosen in planner.settings.report.tables.items():  # the report leaves these out
        setting = f"report.tables.{name}"
        require_plain_name(name, setting)
        if name.lower() in TABLES | ON_REQUEST:
            raise UserError(f"Setting '{setting}': that name is taken. Choose another.")
        metrics = STANDARD | {each.name: create_metric(each) for each in planned.chosen}
        _add(planner, name, paper.reads(planned, chosen, metrics, setting), quotes_inputs=False)
    return recipes


def _add(planner: Planner, name: str, needs: StageInputs, *, quotes_inputs: bool) -> Recipe:
    needs = StageInputs({"table": name, "scenario": planner.settings.scenario}) | needs
    recipe = planner.add("table", name, *needs, quotes_inputs=quotes_inputs)
    for file in (f"{name}.tex", f"{name}.md", f"{name}.csv"):
        planner.publish(f"results/tables/{file}", recipe.file(file))
    return recipe


def run(job: Job) -> None:
    name, scenario = job.settings["table"], job.settings["scenario"]
    if module := (TABLES | ON_REQUEST).get(name):
        table = module.build(job)
        caption = f"{table.caption} Scenario: {scenario}."
        table = replace(table, caption=caption, notes=[*job.settings["notes"], *table.notes])
    else:
        table = paper.build(job)
    write_text(job.out / f"{name}.tex", latex.render(table, name))
    write_text(job.out / f"{name}.md", markdown.render(table))
    write_text(job.out / f"{name}.csv", spreadsheet.render(table, scenario))
    write_json(job.out / f"{name}.json", asdict(table))
