"""A plan on disk. Jobs read this and not the config, which may be edited while they wait."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from dress.config.settings import Settings
from dress.errors import UserError
from dress.pipeline.relocating import exposed
from dress.provenance.checksums import hash_value
from dress.provenance.recipe import KEY_LENGTH, MANIFEST, RESULTS, Input, Recipe
from dress.text.reading import read_text
from dress.text.writing import remove, write_json, write_text

RUNS = RESULTS / "runs"
LATEST = RUNS / "latest.json"
ASKED = RUNS / "asked.json"  # the artifacts that the latest run's targets need


class Plan(BaseModel):
    settings: Settings
    recipes: dict[str, Recipe]  # by folder, each after its inputs
    published: dict[str, Input]  # by readable path
    notes: list[str]
    policy_width: int = 256
    on_request: list[str] = []  # readable paths that are made only when they are named

    @property
    def by_default(self) -> list[str]:
        return [path for path in self.published if path not in self.on_request]


def freeze(plan: Plan) -> Path:
    """The file is written anew each time, so it is also newer than any result."""
    if folders := exposed(plan.recipes):
        raise UserError(
            f"{folders[-1]} and {len(folders) - 1} more hold text that is now licensed, and DVC "
            "would push them. Move them with `dress relocate`, given this run's --configfile."
        )
    path = plan_path(plan)
    _write(plan, path)
    return path


def mark_started(plan: Plan, outputs: Collection[str] | None = None) -> None:
    """`outputs` are those of all the run's jobs, due or not."""
    _write(plan, LATEST)
    asked = [each for each in plan.recipes if outputs is None or f"{each}/{MANIFEST}" in outputs]
    write_json(ASKED, asked)
    remove(plan_path(plan).with_name("mistakes"))


def mistake_file(plan_file: Path, recipe: Recipe) -> Path:
    """Where a cluster job leaves the message of a user's mistake, for its retries to find."""
    return plan_file.with_name("mistakes") / f"{recipe.name}.txt"


def recipes_in(plan_file: Path) -> dict[str, Any]:
    """By folder, as JSON: another version may have written the plan. Empty if it has gone."""
    try:
        return json.loads(plan_file.read_bytes())["recipes"]
    except (FileNotFoundError, ValueError, KeyError):
        return {}


def folders_of(plan_file: Path) -> set[str]:
    return set(recipes_in(plan_file))


def last_run() -> set[str]:
    return folders_of(LATEST)


def read_plan(path: Path) -> Plan:
    try:
        return Plan.model_validate_json(read_text(path))
    except ValidationError:
        raise UserError(f"{path} is not a plan of this version. Start the run again.") from None


def plan_path(plan: Plan) -> Path:
    return RUNS / hash_value(plan.model_dump(mode="json"))[:KEY_LENGTH] / "plan.json"


def _write(plan: Plan, path: Path) -> None:
    write_text(path, plan.model_dump_json(indent=1, exclude_unset=True))
