import sys

import pytest

from dress.provenance.code import direct_imports
from tests.support import ROOT, run

LAYERS = [
    ["cli"],
    ["pipeline"],
    ["reporting"],
    ["tuning"],
    ["evaluation"],
    ["inference"],
    ["training"],
    ["decoding", "rewards"],
    ["models"],
    ["data", "metrics"],
    ["text", "provenance"],
    ["config"],
]
DEPTH = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}
FOR_ALL = ("dress.errors", "dress.progress", "dress.version", "dress.text.reading")
MODULES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in ROOT.glob("dress/*/**/*.py")
    if path.stem != "__init__"
)


def depth(module):
    return DEPTH[module.split(".")[1]]


def test_imports_run_one_way():
    upward = [
        (module, imported)
        for module in MODULES
        for imported in direct_imports(module)
        if imported not in FOR_ALL and depth(imported) < depth(module)
    ]
    assert upward == []


@pytest.mark.parametrize(
    ("skipped", "banned"),
    [
        ({"tuning", "inference", "training", "decoding", "rewards", "models"}, "torch"),
        ((), "snakemake,dvc"),
    ],
)
def test_heavy_libraries_stay_out(skipped, banned):
    modules = [module for module in MODULES if module.split(".")[1] not in skipped]
    script = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = run([sys.executable, "-c", script], cwd=ROOT).stdout.split()
    assert set(banned.split(",")).isdisjoint(loaded)
