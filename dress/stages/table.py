"""The `table` stage: one table as LaTeX, Markdown and CSV, and as JSON for the report."""

from dataclasses import asdict, replace

from dress.config.reports import require_indices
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
            common = {"table": name, "scenario": planner.settings.scenario, "notes": planner.notes}
            needs = StageInputs(common) | needs
            recipes[name] = planner.add("table", name, *needs, quotes_inputs=module is examples)
            for file in (f"{name}.tex", f"{name}.md", f"{name}.csv"):
                planner.publish(f"results/tables/{file}", recipes[name].file(file))
    return recipes


def run(job: Job) -> None:
    name, scenario = job.settings["table"], job.settings["scenario"]
    table = (TABLES | ON_REQUEST)[name].build(job)
    caption = f"{table.caption} Scenario: {scenario}."
    table = replace(table, caption=caption, notes=[*job.settings["notes"], *table.notes])
    write_text(job.out / f"{name}.tex", latex.render(table, name))
    write_text(job.out / f"{name}.md", markdown.render(table))
    write_text(job.out / f"{name}.csv", spreadsheet.render(table, scenario))
    write_json(job.out / f"{name}.json", asdict(table))
