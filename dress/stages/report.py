"""The `report` stage: one HTML file that needs no network."""

import base64

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dress.config.locations import PACKAGE
from dress.provenance.job import Job
from dress.reporting.browser import browser_data
from dress.reporting.listing import read_json
from dress.reporting.trail import audit_trail
from dress.text.writing import write_text

_FIGURES = {
    "model": "The model and its three rewards",
    "scores": "Automatic scores",
    "ratings": "Human ratings",
    "edits": "Edit operations",
    "sweep": "The sweep's validation scores",
    "training": "Training curves",
    "reward": "Reward curves",
    "attention": "Attention for one sentence",
    "workflow": "The workflow's stages",
}


def run(job: Job) -> None:
    environment = Environment(
        loader=FileSystemLoader(PACKAGE / "reporting/templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    tables = {name: job.inputs[f"table/{name}"] for name in job.settings["tables"]}
    figures = {name: job.inputs[f"figure/{name}"] for name in job.settings["figures"]}
    page = environment.get_template("report.html").render(
        scenario=job.settings["scenario"],
        metrics=job.inputs["metrics"].parent.name,
        notes=job.settings["notes"],
        tables=[
            {"name": name, "made_by": path.parent.name, **read_json(path)}
            for name, path in tables.items()
        ],
        figures=[
            {
                "name": name,
                "caption": _FIGURES[name],
                "made_by": path.parent.name,
                "png": base64.b64encode(path.read_bytes()).decode(),
            }
            for name, path in figures.items()
        ],
        settings=yaml.safe_dump(job.settings["settings"], allow_unicode=True, sort_keys=False),
        outputs=browser_data(job),
        artifacts=audit_trail([job.inputs["metrics"], *tables.values(), *figures.values()]),
    )
    write_text(job.out / "report.html", page)
