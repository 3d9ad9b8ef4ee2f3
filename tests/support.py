"""Running the product as a user does."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

from dress.config.load import merge, read_yaml
from dress.extension_loader import load
from dress.extensions import ours
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.provenance.job import Job
from dress.provenance.publishing import publish

ROOT = Path(__file__).resolve().parents[1]
TINY = ROOT / "tests" / "tiny.yaml"


def skip_outside_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_phrases():
    if not all(map(find_spec, ("eflomal", "kenlm", "spacy"))):
        skip_outside_ci("needs the extra 'phrases'")


def run(command, *, cwd=None, env=None, stdin=None, check=True):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env={**os.environ, "PATH": path, **{k: str(v) for k, v in (env or {}).items()}},
        input=stdin or "",
        capture_output=True,
        text=True,
    )
    assert not check or result.returncode == 0, result.stdout[-3000:] + result.stderr[-6000:]
    return result


def dress(*arguments, **options):
    return run([sys.executable, "-m", "dress", *arguments], **options)


def snakemake(directory, *arguments, root=ROOT, **options):
    """-P, as the `snakemake` script does not put the current folder on the import path."""
    command = [sys.executable, "-P", "-m", "snakemake", "--directory", directory, *arguments]
    return run(command, cwd=root, **options)


def make_job(folder, settings, inputs=None, **options):
    """A job for calling one stage's `run` directly, with its folders under `folder`."""
    out, work = folder / "out", folder / "work"
    out.mkdir(parents=True, exist_ok=True)
    work.mkdir(exist_ok=True)
    return Job(settings, inputs or {}, out, work, **options)


def build_here(scenario):
    """In the working directory and in this process, as each job would import the libraries anew."""
    plan = plan_from_files([scenario])
    for recipe in plan.recipes.values():
        if recipe.stage not in ("figure", "report"):
            build(recipe, plan.settings, threads=1)
    for path, link in plan.published.items():
        if Path(link.path).exists():
            publish(Path(link.artifact), Path(link.path), Path(path))
    return plan


def loaded_reward(name, folder, device):
    return load(ours("reward", name), {name: folder}, device.type)


def copy_run(built, destination):
    """The results of a run, without Snakemake's own memory of it."""
    shutil.copytree(built / "results", destination / "results")
    return destination


def copy_project(destination):
    """What a fresh clone holds, with any changes not yet committed."""
    listing = run(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT).stdout
    for name in filter(None, listing.split("\0")):
        if os.path.lexists(ROOT / name):
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, destination / name, follow_symlinks=False)
    return destination


def tiny_with(folder, **changes):
    """The tests' scenario with some settings changed, as a file in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "scenario.yaml").write_text(yaml.dump(merge(read_yaml(TINY), changes)))
    return folder / "scenario.yaml"


def jobs_in(result):
    """How often each rule ran, or would have, apart from copying to readable paths."""
    rules = re.findall(r"^(?:local)?rule (\w+):$", result.stdout + result.stderr, re.MULTILINE)
    return Counter(rule for rule in rules if rule != "all" and not rule.startswith("publish"))
