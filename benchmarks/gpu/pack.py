"""Packs the data and libraries into gpu-pack/, and that with the code into dist/dress-gpu.tar."""

import argparse
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from contextlib import chdir
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.gpu.__main__ import PACK, ROOT
from benchmarks.gpu.steps import SCENARIO
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.text.writing import remove

PYTHON = "3.12"
MOST_BYTES = 60_000_000

# What the steps import. The machine has PyTorch and NumPy, and what PyTorch needs.
_NEEDED = """
    charset-normalizer filelock hypothesis peft pydantic pytest pyyaml rapidfuzz regex requests
    sacrebleu safetensors sentencex stopwordsiso tabulate tenacity tqdm transformers platformdirs
"""
_THERE = ["torch", "numpy"]
_FOR_DOWNLOADS = ["hf-xet"]  # of no use without a network
_CODE = ["Makefile", "pyproject.toml", "benchmarks", "config", "dress", "tests"]
_LEFT_OUT = ("__pycache__", "dress/packaged/policy", "dress/judges/packaged")


def main() -> None:
    parser = argparse.ArgumentParser(prog="make gpu-pack ARGS=", description=__doc__)
    parser.add_argument("--have", nargs="+", default=[], help="libraries that the machine has too")
    parser.add_argument("--configfile", type=Path, nargs="+", default=[SCENARIO])
    parser.add_argument("--python", default=PYTHON, help="the machine's version")
    given = parser.parse_args()
    remove(PACK)
    PACK.mkdir()
    _pack_data([file.resolve() for file in given.configfile])
    if wheels := missing(_NEEDED.split(), [*_THERE, *_FOR_DOWNLOADS, *given.have], given.python):
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest"]
        command += [
            str(PACK / given.python),
            "--only-binary=:all:",
            f"--python-version={given.python}",
        ]
        platforms = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 35))]
        subprocess.run(
            [*command, *(f"--platform={p}_x86_64" for p in platforms), *wheels], check=True
        )

    def without_weights(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
        return None if any(part in member.name for part in _LEFT_OUT) else member

    path = ROOT / "dist/dress-gpu.tar"
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w") as archive:
        for name in (*_CODE, PACK.name):
            archive.add(ROOT / name, f"dress-gpu/{name}", filter=without_weights)
    print(f"{path}: {path.stat().st_size / 1e6:.1f} MB, with {len(wheels)} wheels")
    if path.stat().st_size > MOST_BYTES:
        sys.exit(f"That is over {MOST_BYTES // 10**6} MB. Name libraries with --have.")


def missing(needed: Iterable[str], there: Iterable[str], python: str) -> list[str]:
    """With all that they need in turn, each pinned to the version that is installed here."""
    found, skipped, pending = {}, set(map(canonicalize_name, there)), list(needed)
    for name in map(canonicalize_name, pending):
        if name not in found and name not in skipped:
            found[name] = installed = distribution(name)
            for each in map(Requirement, installed.requires or ()):
                if not each.marker or each.marker.evaluate({"python_version": python, "extra": ""}):
                    pending.append(each.name)
    return [f"{name}=={installed.version}" for name, installed in sorted(found.items())]


def _pack_data(files: list[Path]) -> None:
    """As the scenario's `download` artifacts, whose keys are the same everywhere."""
    with TemporaryDirectory() as scratch, chdir(scratch):
        plan = plan_from_files(files, root=ROOT)
        with tarfile.open(PACK / "data.tar.xz", "w:xz") as archive:
            for recipe in plan.recipes.values():
                if recipe.stage == "download" and not recipe.licensed:
                    build(recipe, plan.settings, 1)
                    archive.add(recipe.folder)


if __name__ == "__main__":
    main()
