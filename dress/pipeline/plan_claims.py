"""Which systems the tables of claims and of gains set against each other."""

from collections.abc import Iterator
from typing import Any

from dress.config.settings import Settings
from dress.errors import UserError, suggest
from dress.pipeline.plan_listings import Material, each_test_set, systems
from dress.reporting.rows import Experiment
from dress.stages.planning.planner import Planner
from dress.systems.spec import SystemSpec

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
        made = [
            *_claims(experiment.systems, ""),
            *_claims(planner.within(settings=Settings()).systems, " (released)"),
        ]
        found[test_set.name] = [one for one in made if {one["system"], one["against"]} <= present]
    if not any(found.values()):
        return None
    return systems(experiments, "score", "edits") | Material({"claims": found, **draws(planner)})


def _claims(specs: list[SystemSpec], ending: str) -> Iterator[dict[str, Any]]:
    for spec in specs:
        system, below = spec.name + ending, f"{spec.below}{ending}"
        for measure, rises in _CLAIMS.get(spec.adds or "", []):
            yield {
                "system": system,
                "against": below,
                "cause": spec.adds,
                "measure": measure,
                "rises": rises,
            }
    for spec in (spec for spec in specs if spec.adds == "reinforcement"):
        yield {
            "system": spec.name + ending,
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
        "below": {spec.name: spec.below for each in experiments for spec in each.systems},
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
