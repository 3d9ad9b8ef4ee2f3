"""A plan as files and their dependencies, which is how the workflow's rules need it."""

import logging
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from dress.config.extensions import SECTIONS
from dress.errors import UserError
from dress.pipeline.copies import is_current, withdraw, withdraw_outdated  # noqa: F401 (for rules)
from dress.pipeline.frozen import Plan
from dress.provenance.manifest import checksums_below, input_checksum
from dress.provenance.publishing import shows
from dress.provenance.recipe import MANIFEST, Input, Recipe
from dress.provenance.reuse import mark_forced
from dress.provenance.trail import try_manifest
from dress.stages.planning.keys import TRAININGS

log = logging.getLogger(__name__)

_HEADLINE = "results/tables/table1.tex"
_BEHIND_HEADLINE = ("results/metrics.json", "results/outputs/", "results/models/", "results/data/")


def manifests_needed(recipe: Recipe, edges: Collection[str] | None = None) -> list[str]:
    """A built artifact needs no input that has gone: Snakemake would then build both again."""
    links = (
        link for name, link in recipe.inputs.items() if edges is None or _edge(name, link) in edges
    )
    manifests = list(
        dict.fromkeys(f"{link.artifact}/{MANIFEST}" for link in links if link.artifact)
    )
    return [path for path in manifests if Path(path).exists()] if recipe.is_built else manifests


def require_named_edges(plan: Plan, named: Mapping[str, Collection[str]]) -> None:
    """`named` has what each rule says that it reads."""
    for recipe in plan.recipes.values():
        for name, link in recipe.inputs.items():
            if link.artifact and _edge(name, link) not in named.get(recipe.stage, ()):
                raise UserError(
                    f"The rule {recipe.stage} in rules/ does not name '{_edge(name, link)}' under "
                    f"its input, but {recipe.stage} ({recipe.label}) reads that as '{name}'. "
                    "Add it there, or renew the rules with `dress init --update`."
                )


def _edge(name: str, link: Input) -> str:
    """The kind of the user's extension that asked for an input, or else the stage that makes it."""
    asker = re.match(rf"({'|'.join(SECTIONS)})\.[^/]+/", name)
    return asker[1] if asker else Path(link.artifact or "").name.partition("-")[0]


def forced_manifests(plan: Plan, forced: Collection[str]) -> set[str]:
    """Those that --forcerun names, by rule or by path, and all that are made from them."""
    found: set[str] = set()
    for folder, recipe in plan.recipes.items() if forced else ():
        manifest = f"{folder}/{MANIFEST}"
        if recipe.stage in forced or manifest in forced or found & set(manifests_needed(recipe)):
            found.add(manifest)
    return found


def companions(plan: Plan, path: str) -> list[str]:
    """A .tex or .pdf brings its other formats, and Table 1 the outputs and models behind it."""
    if not path.endswith((".tex", ".pdf")):
        return []
    prefixes = (path[:-3], *(_BEHIND_HEADLINE if path == _HEADLINE else ()))
    return [other for other in plan.published if other != path and other.startswith(prefixes)]


def discard_made_from(plan: Plan, rebuilt: Collection[str]) -> None:
    """A forced job keeps its key, so what was made from its old bytes would pass for fresh."""
    outdated = forced_manifests(plan, rebuilt) - set(rebuilt)
    _name_those_left_behind(plan, {*outdated, *rebuilt})
    for folder, recipe in plan.recipes.items():
        is_trained = recipe.stage in (*TRAININGS, "train") and recipe.is_built
        if f"{folder}/{MANIFEST}" in outdated and is_trained:
            raise UserError(
                f"Forcing would outdate {recipe.stage} for {recipe.label}, which this run does "
                "not train again. Ask for all results, or force a later rule."
            )
    for manifest in rebuilt:
        mark_forced(Path(manifest).parent.name)
    for manifest in outdated:
        Path(manifest).unlink(missing_ok=True)
    made_anew = {str(Path(manifest).parent) for manifest in (*outdated, *rebuilt)}
    withdraw(
        plan,
        [
            path
            for path, link in plan.published.items()
            if link.artifact in made_anew and shows(Path(path), Path(link.path))
        ],
    )


def _name_those_left_behind(plan: Plan, renewed: Collection[str]) -> None:
    """A run under other settings may have forced an input, or the user removed and rebuilt it."""
    manifests = {folder: try_manifest(Path(folder)) for folder in plan.recipes}
    for folder, manifest in manifests.items():
        for link in manifest.inputs.values() if manifest else ():
            parent = manifests.get(link.artifact or "")
            now = parent and input_checksum(checksums_below(parent, Path(link.path)))
            if now not in (None, link.sha256) and f"{folder}/{MANIFEST}" not in renewed:
                log.warning(
                    "warning: %s and the results after it come from an earlier build of %s. "
                    "To renew them, run with --forcerun %s/%s.",
                    folder,
                    link.artifact,
                    folder,
                    MANIFEST,
                )
                break
