# Makes the plan, and gives the rules their files and costs from it.

import os
import re
import sys
from functools import cache
from pathlib import Path

# The code beside the Snakefile, if there is any, comes before an installed copy.
sys.path.insert(0, workflow.basedir)

from snakemake.settings.types import DeploymentMethod

from dress.errors import UserError
from dress.pipeline.costs import Costs
from dress.pipeline.frozen import freeze, mark_started, read_plan
from dress.pipeline.graph import (
    companions,
    discard_made_from,
    forced_manifests,
    is_current,
    manifests_needed,
    withdraw_outdated,
)
from dress.pipeline.launching import dress_command
from dress.pipeline.reasons import Reasons
from dress.pipeline.stages import TRAININGS
from dress.pipeline.summaries import summaries_need


def stop(error):
    print(f"error: {error}", file=sys.stderr)
    sys.exit(2)


def load_plan():
    """A job on a node reads this file again, but takes the plan as it was when the run began."""
    if not workflow.is_main_process:
        path = Path(os.getenv("DRESS_PLAN"))
        return read_plan(path), path

    from dress.pipeline.parameters import plan_scenario

    given = workflow.config_settings
    plan = plan_scenario(given.configfiles, given.config, Path(workflow.basedir))
    for note in plan.notes:
        print(f"note: {note}", file=sys.stderr)
    path = freeze(plan)
    os.environ.update(DRESS_PLAN=str(path))
    # Else Snakemake would parse the scenario files on each node, and fail on a half-made edit.
    workflow.overwrite_configfiles.clear()
    return plan, path


try:
    PLAN, PLAN_FILE = load_plan()
except UserError as error:
    stop(error)

COSTS = Costs(PLAN, PLAN_FILE)
REASONS = Reasons(PLAN)


def dress(arguments):
    in_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
    command = dress_command(conda=in_conda).replace("{", "{{").replace("}", "}}")
    return f"{command} {arguments}"


ON_NODE = " --cluster" if workflow.remote_exec else ""
STAGE = dress("stage %s {output:q} --threads {threads} --log {log:q}%s" % (PLAN_FILE, ON_NODE))


wildcard_constraints:
    store="store|licensed",
    key="[0-9a-f]+",


def artifact(stage):
    return f"results/{{store}}/{stage}-{{key}}/manifest.json"


def log_file(stage):
    return f"results/logs/{{store}}/{stage}-{{key}}.log"


def timing_file(stage):
    return f"results/logs/{{store}}/{stage}-{{key}}.tsv"


def folder_of(stage, wildcards):
    return f"results/{wildcards.store}/{stage}-{wildcards.key}"


def recipe_of(stage, wildcards):
    return PLAN.recipes[folder_of(stage, wildcards)]


@cache
def forced():
    return forced_manifests(PLAN, {str(name) for name in workflow.dag_settings.forcerun})


def timeless(paths):
    """A key stands for its inputs, so their times do not matter.

    Behind a forced job that is marked ancient, Snakemake would skip even the missing ones.
    """
    return [path if path in forced() else ancient(path) for path in paths]


def needs(stage):
    return lambda wildcards: timeless(manifests_needed(recipe_of(stage, wildcards)))


def title(stage):
    return lambda wildcards: REASONS.describe(folder_of(stage, wildcards))


def announce_trainings():
    jobs = [job for job in workflow.dag.needrun_jobs() if job.rule.name in TRAININGS]
    order = list(PLAN.recipes)
    for folder in sorted(
        (folder_of(job.rule.name, job.wildcards) for job in jobs), key=order.index
    ):
        print(
            f"will run {PLAN.recipes[folder].stage} for {REASONS.describe(folder)}", file=sys.stderr
        )


def discard_what_forcing_outdates():
    outputs = {str(file) for job in workflow.dag.needrun_jobs() for file in job.output}
    try:
        discard_made_from(PLAN, outputs & forced())
    except UserError as error:
        stop(error)


def per_attempt(stage, cost, *first):
    return lambda wildcards, attempt: cost(recipe_of(stage, wildcards), attempt, *first)


def costs(stage, megabytes, minutes):
    """The resources of a first attempt. Each retry asks for as much again."""
    cluster = PLAN.settings.cluster
    resources = {
        "mem_mb": per_attempt(stage, COSTS.megabytes, megabytes),
        "runtime": per_attempt(stage, COSTS.minutes, minutes),
        "gpu": per_attempt(stage, COSTS.gpus),
    }
    # What the config leaves open stays open to a profile's default-resources.
    if cluster.account:
        resources["slurm_account"] = cluster.account
    if cluster.partition or cluster.gpu_partition:
        resources["slurm_partition"] = per_attempt(stage, COSTS.partition)
    return resources


def model_threads(stage, section):
    """Small models run faster side by side than on several threads each."""
    is_pretrained = section == "model" and PLAN.settings.policy.model
    size = 512 if is_pretrained else getattr(PLAN.settings, section).hidden_size
    first = 1 if size <= 128 else min(size // 64, 8)
    on_cluster = per_attempt(stage, COSTS.threads, first)
    return lambda wildcards, attempt: (
        on_cluster(wildcards, attempt) if workflow.non_local_exec or workflow.remote_exec else first
    )


def readable_paths(folders):
    paths = [path for path in PLAN.published if path.startswith("results/models/") == folders]
    return "|".join(re.escape(path.removeprefix("results/")) for path in paths) or "(?!)"


def origin(wildcards):
    return PLAN.published[f"results/{wildcards.path}"]


def publishing_needs(wildcards):
    """The plan's file is newer than any result, so naming it renews a copy of another artifact."""
    path = f"results/{wildcards.path}"
    others = companions(PLAN, path)
    needed = [f"{origin(wildcards).artifact}/manifest.json", *others]
    if all(is_current(PLAN, one) for one in [path, *others]):
        return timeless(needed)
    # Not timeless: Snakemake skips a job whose ancient inputs are being renewed.
    return [*needed, str(PLAN_FILE)]
