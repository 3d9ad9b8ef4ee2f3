"""The state of the latest run's jobs, from its files alone: any machine that sees them can ask."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from dress.errors import UserError
from dress.pipeline.frozen import ASKED, LATEST, RUNS, recipes_in
from dress.progress import PACE
from dress.provenance.locks import live_names
from dress.provenance.recipe import MANIFEST, RESULTS, WORK
from dress.provenance.trail import ARTIFACT_NAME

STATES = ("done", "running", "waiting", "failed")

_TRAINING_LOG = "log.jsonl"
_ENDING = re.compile(r"^(?:error: |(?=This is a fault in DRESS|Stopped and saved))", re.MULTILINE)


def run_status() -> dict[str, Any]:
    plan = _read_json(LATEST)
    if plan is None:
        raise UserError(f"No run has started in {Path.cwd()}. Name its folder with --directory.")
    live, began = live_names(), LATEST.stat().st_mtime
    asked = set(_read_json(ASKED) or plan["recipes"])
    recipes = {Path(folder): each for folder, each in plan["recipes"].items() if folder in asked}
    if others := {name for name in live if ARTIFACT_NAME.fullmatch(name)} - {
        f.name for f in recipes
    }:
        planned = (pair for path in RUNS.glob("*/plan.json") for pair in recipes_in(path).items())
        recipes |= {Path(folder): each for folder, each in planned if Path(folder).name in others}
    jobs = [_job(folder, recipe, live, began) for folder, recipe in recipes.items()]
    return {
        "scenario": plan["settings"].get("scenario"),
        "is_going": _is_going(live),
        "counts": {state: sum(job["state"] == state for job in jobs) for state in STATES},
        "jobs": jobs,
    }


def _job(folder: Path, recipe: dict[str, Any], live: set[str], began: float) -> dict[str, Any]:
    """One that has a log but no lock or work folder yet is starting, or waits for a GPU."""
    is_going = _is_going(live)
    log = RESULTS / "logs" / folder.parent.name / f"{folder.name}.log"
    job = {"stage": recipe["stage"], "label": recipe["label"], "artifact": folder.as_posix()}
    # In the order in which a job changes them, so that one which ends meanwhile is not "failed".
    has_begun, ending = _has_begun(log, began), _ending(log)
    is_live = folder.name in live or (has_begun and folder.name in live_names())
    if (folder / MANIFEST).exists():
        return job | {"state": "done"} | _training(folder)
    if is_live or (has_begun and not ending and is_going and not (WORK / folder.name).exists()):
        job |= {"state": "running", "log": log.as_posix()}
    elif has_begun:
        message = ending or "It ended with no message: it was killed, as for memory or time."
        job |= {"state": "failed", "message": message, "log": log.as_posix()}
    else:
        job |= {"state": "waiting"}
    progress = _training(WORK / folder.name)
    if progress and job["state"] == "running":
        progress["training"] |= _read_json(WORK / folder.name / PACE) or {}
    return job | progress


def _is_going(live: set[str]) -> bool:
    return any(name.startswith("run-") for name in live)


def _training(folder: Path) -> dict[str, Any]:
    with suppress(FileNotFoundError, NotADirectoryError):
        row = json.loads((folder / _TRAINING_LOG).read_bytes().splitlines()[-1])
        valid = {name: value for name, value in row.items() if name.startswith("valid_")}
        return {"training": {"epoch": row["epoch"], "validation": valid}}
    return {}


def _has_begun(log: Path, run_began: float) -> bool:
    with suppress(FileNotFoundError):
        return log.stat().st_mtime >= run_began
    return False


def _ending(log: Path) -> str:
    """A user's mistake in full, and of a traceback its last line."""
    with suppress(FileNotFoundError):
        _, *endings = _ENDING.split(log.read_text(encoding="utf-8", errors="replace"))
        lines = endings[-1].strip().splitlines() if endings else []
        is_fault = lines and lines[0].startswith("This is a fault")
        return f"{lines[0]} {lines[-1]}" if is_fault else "\n".join(lines)
    return ""


def _read_json(path: Path) -> Any:
    with suppress(FileNotFoundError):
        return json.loads(path.read_bytes())
    return None
