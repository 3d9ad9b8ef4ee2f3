"""After any history, each readable result equals a fresh run's, or the run says which does not."""

import random
import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.provenance.checksums import hash_path
from tests.support import copy_run, snakemake, tiny_with

STEPS = 6
CHANGES = [
    {},
    {"scenario": "other"},
    {"evaluate": {"baseline": "Copy"}},
    {"evaluate": {"seed": 7}},
    {"systems": ["EncDecA", "DRESS"]},
    {"systems": []},
    {"decode": {"eta": 0.9}},
]
TARGETS = [
    "tables/table1.md", "tables/significance.md", "tables/table4.csv", "metrics.json",
    "outputs/tiny/Truncate.txt", "data/tiny.json",
]  # fmt: skip
READABLE = (
    "tables/*",
    "figures/*",
    "*.json",
    "*.html",
    "data/*",
    "outputs/*/*",
    "curves/*/*",
    "models/*/*",
)


def readable(folder):
    return sorted(path for pattern in READABLE for path in (folder / "results").glob(pattern))


def fresh(plan, path):
    """Its checksum, from a store that nothing has harmed. Call this in that store's folder."""

    def make(folder):
        recipe = plan.recipes[folder]
        for link in (
            link for link in recipe.inputs.values() if link.artifact and not recipe.is_built
        ):
            make(link.artifact)
        build(recipe, plan.settings, threads=1)

    make(plan.published[path].artifact)
    return hash_path(Path(plan.published[path].path))


def meddle(folder, draw, edits):
    copies = [path for path in readable(folder) if path.is_file()]
    harm = draw.choice(["edit", "empty", "remove", "damage", "discard"])
    copy = draw.choice(
        [path for path in copies if path.suffix in (".md", ".json", ".txt")] or [None]
    )
    stored = sorted(folder.glob("results/store/[tms][aec][bto]*/*.*"))  # table, metrics and score
    if harm == "damage":
        for file in draw.sample(stored, len(stored) // 3):
            file.write_bytes(file.read_bytes().replace(b"3", b"4"))
    elif harm == "discard":
        shutil.rmtree(draw.choice(stored).parent)
    elif copy and copy.read_text() not in edits:
        if harm == "remove":
            copy.unlink()
        else:
            edits.append(f"edit {len(edits)}" if harm == "edit" else "")
            copy.write_text(edits[-1])


@pytest.mark.parametrize("seed", [1, 2])
def test_no_history_leaves_a_wrong_result_or_loses_an_edit(tiny_run, tmp_path, seed):
    draw, edits = random.Random(seed), []
    folder, sound = (copy_run(tiny_run, tmp_path / name) for name in ("run", "sound"))
    for _ in range(STEPS):
        for _ in range(2):
            meddle(folder, draw, edits)
        scenario = tiny_with(tmp_path, **draw.choice(CHANGES))
        targets = [f"results/{name}" for name in draw.sample(TARGETS, 2)]
        result = snakemake(folder, *targets, "--configfile", scenario, check=False)

        named = re.findall(r"Remove (results/store/\S+) to build it again", result.stderr)
        assert "Traceback" not in result.stderr and bool(result.returncode) == bool(named)
        assert named or all((folder / target).exists() for target in targets)
        with chdir(sound):
            plan = plan_from_files([scenario])
            for path in readable(folder):
                assert hash_path(path) == fresh(plan, path.relative_to(folder).as_posix()), path
        aside = {
            path.read_text() for path in folder.glob("results/set-aside/**/*.*") if path.is_file()
        }
        assert aside >= set(edits)
        for artifact in set(named):
            shutil.rmtree(folder / artifact)
