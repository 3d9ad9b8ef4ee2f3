"""A plan on disk. Jobs read this and not the config, which may be edited while they wait."""

from pathlib import Path

from pydantic import BaseModel

from dress.config.settings import Settings
from dress.provenance.checksums import hash_value
from dress.provenance.recipe import RESULTS, Input, Recipe
from dress.text.reading import read_text
from dress.text.writing import write_text

RUNS = RESULTS / "runs"
LATEST = RUNS / "latest.json"


class Plan(BaseModel):
    settings: Settings
    recipes: dict[str, Recipe]  # by folder, each after its inputs
    published: dict[str, Input]  # by readable path
    notes: list[str]


def freeze(plan: Plan) -> Path:
    """The file is written anew each time, so it is also newer than any result."""
    path = RUNS / hash_value(plan.model_dump(mode="json"))[:16] / "plan.json"
    _write(plan, path)
    return path


def mark_started(plan: Plan) -> None:
    _write(plan, LATEST)


def read_plan(path: Path) -> Plan:
    return Plan.model_validate_json(read_text(path))


def _write(plan: Plan, path: Path) -> None:
    write_text(path, plan.model_dump_json(indent=1, exclude_unset=True))
