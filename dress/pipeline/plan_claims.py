"""Which systems the tables of claims and of gains set against each other."""

from collections.abc import Iterator
from typing import Any

from dress.config.settings import Settings
from dress.errors import UserError, suggest
from dress.pipeline.experiment import Experiment
from dress.pipeline.ladder import Rung, ladder
from dress.pipeline.plan_listings import Material, each_test_set, systems
from dress.pipeline.planner import Planner

# What the paper says that each addition does: the measure, and whether it goes up.
_CLAIMS = {
    "reinforcement": [("sari", True), ("fkgl", False), ("ter", True)],
    "the lexical model": [("bleu", True)],
}


def claims(planner: Planner, experiments: list[Experiment]) -> Material | None:
    """For the systems trained here, and for the outputs that the paper's authors released."""
    found: dict[str, list[dict[str, Any]]] = {}
    for experiment, test_set in each_test_set(experiments):
        present = {row.system for row in experiment.rows[test_set.name]}
        made = [*_claims(experiment.rungs, ""), *_claims(ladder(Settings()), " (released)")]
        found[test_set.name] = [one for one in made if {one["system"], one["against"]} <= present]
    if not any(found.values()):
        return None
    return systems(experiments, "score", "edits") | Material({"claims": found, **draws(planner)})


def _claims(rungs: list[Rung], ending: str) -> Iterator[dict[str, Any]]:
    for rung in rungs:
        system, below = rung.name + ending, f"{rung.below}{ending}"
        for measure, rises in _CLAIMS.get(rung.adds or "", []):
            yield {
                "system": system,
                "against": below,
                "cause": rung.adds,
                "measure": measure,
                "rises": rises,
            }
    for rung in (rung for rung in rungs if rung.adds == "reinforcement"):
        yield {
            "system": rung.name + ending,
            "against": "Truncate",
            "cause": None,
            "measure": "sari",
            "rises": True,
        }


def gains(planner: Planner, experiments: list[Experiment]) -> Material:
    rivals = planner.settings.evaluate.against
    known = [row.system for each in experiments for rows in each.rows.values() for row in rows]
    for name in rivals:
        require_system(name, [one for one in known if one != "Reference"], "evaluate.against")
    settings = {
        "rivals": rivals,
        "below": {rung.name: rung.below for each in experiments for rung in each.rungs},
        "published": {  # these are EASSE's scores, which mean nothing beside another variant's
            each.name: each.published if each.variant == "easse" else {}
            for _, each in each_test_set(experiments)
        },
    }
    return systems(experiments, "score") | Material(settings | draws(planner))


def draws(planner: Planner) -> dict[str, Any]:
    return planner.settings.evaluate.model_dump(include={"resamples", "seed"})


def require_system(name: str, known: list[str], setting: str) -> None:
    if name not in known:
        raise UserError(
            f"Setting '{setting}': no system is called '{name}'. {suggest(name, known)}"
        )
