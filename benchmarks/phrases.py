"""What PBMT-R, Hybrid and SBMT-SARI cost on wiki-union (docs/phrases.md).

python -m benchmarks.phrases
"""

import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.corpus import plan
from benchmarks.speed.processes import Cost, cost
from dress.data.test_sets import load_test_set
from dress.inference.bundles import open_bundle
from dress.pipeline.frozen import freeze

SYSTEMS = ["PBMT-R", "Hybrid", "SBMT-SARI"]


def main() -> None:
    costs: dict[str, Cost] = {}
    models: dict[str, Path] = {}
    for name in SYSTEMS:  # one job at a time; a step that two share counts for both
        planned = plan(datasets=["wiki-union"], systems=[name])
        frozen, steps = freeze(planned), []
        for folder, recipe in planned.recipes.items():
            if recipe.stage in ("download", "prepare", "train", "bundle") and folder not in costs:
                costs[folder] = cost("dress", "stage", frozen, folder)
            steps += [costs[folder]] if recipe.stage == "train" else []
            models |= {name: recipe.folder / "model"} if recipe.stage == "bundle" else {}
        minutes, peak = (
            sum(each.seconds for each in steps) / 60,
            max(each.gigabytes for each in steps),
        )
        print(f"{name} trains in {minutes:.1f} minutes and {peak:.1f} GB", flush=True)
    sources, _ = load_test_set("turkcorpus_test", "easse")
    for name, bundle in models.items():
        model, started = open_bundle(bundle, "cpu"), time.perf_counter()
        model.rewrite(sources, None)
        print(f"{name} decodes {len(sources) / (time.perf_counter() - started):.0f} sentences/s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chdir(scratch):
        main()
