"""The `table` stage: one table as LaTeX, Markdown and CSV, and as JSON for the report."""

from collections.abc import Callable
from dataclasses import asdict, replace

from dress.provenance.job import Job
from dress.reporting.tables import (
    claims,
    datasets,
    edits,
    examples,
    faults,
    gains,
    latex,
    markdown,
    ratings,
    reproduction,
    scores,
    significance,
    spreadsheet,
    sweep,
)
from dress.reporting.tables.model import Table
from dress.text.writing import write_json, write_text

BUILDERS: dict[str, Callable[[Job], Table]] = {
    "table1": scores.build,
    "table2": ratings.build,
    "table3": examples.build,
    "table4": edits.build,
    "claims": claims.build,
    "faults": faults.build,
    "gains": gains.build,
    "datasets": datasets.build,
    "reproduction": reproduction.build,
    "significance": significance.build,
    "sweep": sweep.build,
}


def run(job: Job) -> None:
    name, scenario = job.settings["table"], job.settings["scenario"]
    table = BUILDERS[name](job)
    table = replace(
        table,
        caption=f"{table.caption} Scenario: {scenario}.",
        notes=[*job.settings["notes"], *table.notes],
    )
    write_text(job.out / f"{name}.tex", latex.render(table, name))
    write_text(job.out / f"{name}.md", markdown.render(table))
    write_text(job.out / f"{name}.csv", spreadsheet.render(table, scenario))
    write_json(job.out / f"{name}.json", asdict(table))
