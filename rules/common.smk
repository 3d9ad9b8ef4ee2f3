# Makes the plan, and gives the rules their files and costs from it.

import os
import re
import sys
from functools import cache
from pathlib import Path

from dress.errors import UserError
from dress.pipeline.costs import Costs, filters_by_judge
from dress.pipeline.frozen import freeze, mark_started, read_plan
from dress.pipeline.graph import (
    companions,
    discard_made_from,
    forced_manifests,
    is_current,
    manifests_needed,
    require_named_edges,
    withdraw_outdated,
)
from dress.pipeline.launching import dress_command
from dress.pipeline.reasons import Reasons
from dress.pipeline.summaries import summaries_need
from dress.stages.planning.keys import TRAININGS


def or_stop(function, *arguments):
    try:
        return function(*arguments)
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)


def load_plan():
    """A job on a node reads this file again, but takes the plan as it was when the run began."""
    if not IS_MAIN_PROCESS:
        path = Path(os.getenv("DRESS_PLAN"))
        return read_plan(path), path

    from dress.pipeline.parameters import plan_scenario

    plan = plan_scenario(*take_scenario())
    for note in plan.notes:
        print(f"note: {note}", file=sys.stderr)
    path = freeze(plan)
    os.environ.update(DRESS_PLAN=str(path))
    return plan, path


PLAN, PLAN_FILE = or_stop(load_plan)
COSTS = Costs(PLAN, PLAN_FILE)
REASONS = Reasons(PLAN)
RECIPES = {(recipe.folder.parent.name, recipe.key): recipe for recipe in PLAN.recipes.values()}


def dress(arguments):
    command = dress_command(conda=IN_CONDA).replace("{", "{{").replace("}", "}}")
    return f"{command} {arguments}"


STAGE = dress("stage %s {output:q} --threads {threads} --log {log:q}" % PLAN_FILE)
STAGE += " --cluster" if ON_NODE else ""


wildcard_constraints:
    store="store|licensed",
    key="[0-9a-f]+",


def artifact(stage):
    return f"results/{{store}}/{stage}-{{key}}/manifest.json"


def log_file(stage):
    return f"results/logs/{{store}}/{stage}-{{key}}.log"


def timing_file(stage):
    return f"results/logs/{{store}}/{stage}-{{key}}.tsv"


def recipe_of(wildcards):
    return RECIPES[wildcards.store, wildcards.key]


def made_by(*edges):
    """The artifacts of these stages that the plan gives a job. A scenario may need only some."""

    def manifests(wildcards):
        return ignore_mtime(manifests_needed(recipe_of(wildcards), edges))

    manifests.edges = edges
    return manifests


# What a user's own extensions of these kinds ask for in their `inputs`. Ours add no such edge.
asked_for_by = made_by


@cache
def forced():
    return forced_manifests(PLAN, forced_names())


def ignore_mtime(paths):
    """A key stands for its inputs, so their times do not matter.

    Behind a forced job that is marked ancient, Snakemake would skip even the missing ones.
    """
    return [path if path in forced() else ancient(path) for path in paths]


def title(wildcards):
    return REASONS.describe(recipe_of(wildcards).folder.as_posix())


def per_attempt(cost, *first):
    return lambda wildcards, attempt: cost(recipe_of(wildcards), attempt, *first)


def costs(megabytes, minutes):
    """The resources of a first attempt. Each retry asks for as much again."""
    cluster = PLAN.settings.cluster
    resources = {
        "mem_mb": per_attempt(COSTS.megabytes, megabytes),
        "runtime": per_attempt(COSTS.minutes, minutes),
        "gpu": per_attempt(COSTS.gpus),
    }
    # What the config leaves open stays open to a profile's default-resources.
    if cluster.account:
        resources["slurm_account"] = cluster.account
    if cluster.partition or cluster.gpu_partition:
        resources["slurm_partition"] = per_attempt(COSTS.partition)
    return resources


def model_threads(wildcards, attempt):
    recipe = recipe_of(wildcards)
    first = COSTS.first_threads(recipe)
    return COSTS.threads(recipe, attempt, first) if uses_cluster() else first


def judging_threads(wildcards, attempt):
    return model_threads(wildcards, attempt) if filters_by_judge(recipe_of(wildcards)) else 1


def readable_paths(folders):
    paths = [path for path in PLAN.published if path.startswith("results/models/") == folders]
    return "|".join(re.escape(path.removeprefix("results/")) for path in paths) or "(?!)"


def origin(wildcards):
    return PLAN.published[f"results/{wildcards.path}"]


@cache
def is_current_copy(path):
    return is_current(PLAN, path)


def publishing_needs(wildcards):
    """The plan's file is newer than any result, so naming it renews a copy of another artifact."""
    path = f"results/{wildcards.path}"
    others = companions(PLAN, path)
    needed = [f"{origin(wildcards).artifact}/manifest.json", *others]
    if not HAS_TURN:
        return [*needed, TURN, str(PLAN_FILE)]
    if all(is_current_copy(one) for one in [path, *others]):
        return ignore_mtime(needed)
    # With their times: Snakemake skips a job whose ancient inputs are being renewed.
    return [*needed, str(PLAN_FILE)]
