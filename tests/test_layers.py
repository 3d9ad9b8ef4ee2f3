import ast
import sys

import pytest

from dress.provenance.imports import imported_names, source_of
from tests.support import ROOT, run

LAYERS = [
    ["cli"],
    ["pipeline"],
    ["stages"],
    ["reporting"],
    ["evaluation"],
    ["systems"],
    ["policies"],
    ["training"],
    ["decoding"],
    ["rewards"],
    ["judges"],
    ["models"],
    ["inference"],
    ["data"],
    ["metrics"],
    ["provenance"],
    ["config"],
    ["text"],
]
DEPTH = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}
FOR_ALL = (
    "dress.errors",
    "dress.progress",
    "dress.version",
    "dress.extensions",
    "dress.extension_loader",
)
NETWORKS = tuple(
    f"dress.{name}"
    for name in (
        "training",
        "decoding",
        "models",
        "rewards.reward",
        "policies.lstm.re",
        "policies.seq2seq.re",
        "policies.decoder_only.re",
    )
)
MODULES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in ROOT.glob("dress/*/**/*.py")
    if path.stem != "__init__"
)


def direct_imports(module):
    names = imported_names(ast.parse(source_of(module).read_bytes()))
    return [name for name in names if name.startswith("dress.") and source_of(name)]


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
        (NETWORKS, "torch"),
        ((), "snakemake,dvc"),
    ],
)
def test_heavy_libraries_stay_out(skipped, banned):
    modules = [module for module in MODULES if not module.startswith(skipped)]
    script = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = run([sys.executable, "-c", script], cwd=ROOT).stdout.split()
    assert set(banned.split(",")).isdisjoint(loaded)
