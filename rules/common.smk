"""Makes the plan, and gives the rules their files and costs from it."""

import os
import re
import sys
from pathlib import Path

# The code beside the Snakefile, if there is any, comes before an installed copy.
sys.path.insert(0, workflow.basedir)

from dress.config.locations import PACKAGE
from dress.errors import UserError
from dress.pipeline.frozen import freeze, mark_started, read_plan
from dress.pipeline.graph import companions, is_current, manifests_needed, withdraw_outdated
from dress.pipeline.plan import plan_from_files


def load_plan():
    if workflow.remote_exec:
        return read_plan(Path(os.environ["DRESS_PLAN"]))
    given = workflow.config_settings
    try:
        plan = plan_from_files(given.configfiles, given.config, Path(workflow.basedir))
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    for note in plan.notes:
        print(f"note: {note}", file=sys.stderr)
    os.environ["DRESS_PLAN"] = str(freeze(plan))
    return plan


PLAN = load_plan()
PLAN_FILE = os.environ["DRESS_PLAN"]

CODE = str(PACKAGE.parent)
PYTHON = sys.executable
DRESS = "PYTHONPATH={CODE:q} {PYTHON:q} -m dress"
STAGE = (
    DRESS
    + " stage {PLAN_FILE:q} results/{wildcards.store}/{rule}-{wildcards.key}"
    + " --threads {threads} --log {log:q}"
)


wildcard_constraints:
    store="store|licensed",
    key="[0-9a-f]+",


def artifact(stage):
    return f"results/{{store}}/{stage}-{{key}}/manifest.json"


def log_file(stage):
    return f"results/logs/{{store}}/{stage}-{{key}}.log"


def timing_file(stage):
    return f"results/logs/{{store}}/{stage}-{{key}}.tsv"


def recipe_of(stage, wildcards):
    return PLAN.recipes[f"results/{wildcards.store}/{stage}-{wildcards.key}"]


def needs(stage):
    """An artifact's key stands for its inputs, so their times do not matter."""
    return lambda wildcards: ancient(manifests_needed(recipe_of(stage, wildcards)))


def model_threads(section):
    """Small models run faster side by side than on several threads each."""
    size = getattr(PLAN.settings, section).hidden_size
    return 1 if size <= 128 else size // 64


def growing(amount):
    """Each retry asks for more."""
    return lambda wildcards, attempt: amount * attempt


def readable_paths(folders):
    paths = [path for path in PLAN.published if path.startswith("results/models/") == folders]
    return "|".join(re.escape(path.removeprefix("results/")) for path in paths) or "(?!)"


def origin(wildcards):
    return PLAN.published[f"results/{wildcards.path}"]


def publishing_needs(wildcards):
    """The plan's file is newer than any result, so naming it renews a copy of another artifact."""
    path = f"results/{wildcards.path}"
    others = companions(PLAN, path)
    current = all(is_current(PLAN, one) for one in [path, *others])
    settled = [f"{origin(wildcards).artifact}/manifest.json", *others]
    return ancient(settled) + ([] if current else [PLAN_FILE])
