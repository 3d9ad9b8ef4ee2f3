"""Makes an archive of what a release leaves with its users, by running that release.

    git worktree add ../release 6769ba7
    python tests/compatibility/make_archive.py ../release

All text in it is generated, and the ratings are random numbers. An archive is made once: a test
that fails on it has found something that users of that release would lose.
"""

import csv
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import yaml

HERE = Path(__file__).resolve().parent
RELEASE = Path(sys.argv[1]).resolve()
PYTHON = [sys.executable, "-P"]
SNAKEMAKE = [*PYTHON, "-m", "snakemake", "--cores", "1"]

SMALL = {"embedding_size": 8, "hidden_size": 8, "layers": 1, "epochs": 2}
LSTM = {
    "datasets": ["tiny"],
    "corpora": {"tiny": {"generated": {"train": 480, "valid": 16, "test": 16, "references": 2}}},
    "model": {"embedding_size": 16, "hidden_size": 24, "layers": 2, "dropout": 0.1},
    "pretrain": {"epochs": 8, "patience": 8, "batch_size": 16, "learning_rate": 0.02},
    "sae": SMALL,
    "lm": SMALL,
    "lexical": SMALL,
    "reinforce": {"prefix_start": 6, "epochs_per_prefix": 1, "pairs_per_epoch": 128},
    "evaluate": {"resamples": 100},
    "checkpoints": {"minutes": 0},
}
FIXED = {"length": 0.8, "similarity": 0.8, "word_rank": 1, "sentences": 1}
SCENARIOS = {
    "lstm": LSTM,
    "rated": LSTM | {"report": {"ratings": {"tiny": "ratings/ratings.json"}}},
    "unfinished": LSTM | {"seeds": [1, 2], "reward": {"fluency": 0.3}},
    "swept": LSTM | {"seeds": [1, 2], "decode": {"eta": [0.1, 0]}, "controls": {"enabled": True}},
    "pretrained": LSTM
    | {
        "policy": {"model": "./hub/bart", "name": "Tiny", "lora_rank": 2},
        "pretrain": {"epochs": 2, "batch_size": 16, "learning_rate": 0.02},
        "select": {"copies": 0.5},
        "controls": {"enabled": True, "search_pairs": 2, "fixed": {"tiny": FIXED}},
        "reward": {"relevance_model": "./hub/bert", "fluency_model": "./hub/gpt2"},
        "reinforce": {"prefix_start": 0, "prefix_end": 0, "pairs_per_epoch": 16, "valid_pairs": 4},
        "evaluate": {"against": ["Copy"], "guard": True},
    },
}
BUNDLES = {"pretrained": "Tiny+controls+RL", "lstm": "DRESS-LS"}
UNFINISHED = {"pretrain": "pretrain.seed2.jsonl", "reinforce": "reinforce.jsonl"}


def call(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def dress(*arguments):
    return call(*PYTHON, "-m", "dress", *arguments)


def snakemake(scenario, *targets, cwd=None):
    call(*SNAKEMAKE, *targets, "--configfile", f"{scenario}.yaml", cwd=cwd)


def save_hub_models():
    script = "from tests.hub_models import save\nfor k in 'bart', 'bert', 'gpt2': save(k, 'hub/'+k)"
    call(*PYTHON, "-c", script)


def interrupt(stage, target):
    """Kill the whole run once the training has saved ten checkpoints."""
    command = [*SNAKEMAKE, target, "--configfile", "unfinished.yaml"]
    with subprocess.Popen(command, start_new_session=True) as process:
        while not list(Path("results/work").glob(f"{stage}-*/checkpoint-0000001*.pt")):
            assert process.poll() is None
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGKILL)


def rate():
    dress("ratings", "export", "--results", "results/outputs/tiny", "--sentences", "6")
    with open("ratings/for-raters/sheet.csv", encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    sheets, draw = [f"ratings/random-{number}.csv" for number in (1, 2)], random.Random(1)
    for sheet in sheets:
        with open(sheet, "w", encoding="utf-8", newline="") as file:
            filled = ([*row[:3], *draw.choices("12345", k=3), ""] for row in rows)
            csv.writer(file).writerows([header, *filled])
    dress("ratings", "import", *sheets)


def fill(top):
    expected = top / "expected"
    expected.mkdir()
    dress("init", top / "run")
    os.chdir(top / "run")
    for name, settings in SCENARIOS.items():
        Path(f"{name}.yaml").write_text(yaml.dump(json.loads(json.dumps(settings))))
    save_hub_models()
    for scenario, system in BUNDLES.items():
        snakemake(scenario, f"results/models/tiny/{system}")
        shutil.copytree(f"results/models/tiny/{system}", top / "bundles" / scenario)

    curves = [f"results/curves/tiny/{name}" for name in UNFINISHED.values()]
    for stage, curve in zip(UNFINISHED, curves, strict=True):
        interrupt(stage, curve)
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(".", Path(scratch, "run"), symlinks=True)
        snakemake("unfinished", *curves, cwd=copy)
        for curve in curves:
            shutil.copy(copy / curve, expected)

    snakemake("lstm", "results/tables/table1.tex")
    rate()
    snakemake("rated", "results/tables/table1.tex", "results/tables/table2.csv")
    dress("crate", top / "crate")
    sources = "results/outputs/tiny/Copy.txt"
    for name in BUNDLES:
        outputs = dress("simplify", "--no-guard", "--model", top / "bundles" / name, sources)
        (expected / f"{name}.txt").write_text(outputs)
    (expected / "surface.json").write_text(call(*PYTHON, HERE / "surface.py", RELEASE))
    for name in (".snakemake", "results/logs", "results/locks"):  # they name the machine
        shutil.rmtree(name)


def pack(top, archive):
    places = [str(place).encode() for place in (top, RELEASE, HERE, sys.prefix)]
    for file in (path for path in top.rglob("*") if path.is_file()):
        assert not any(place in file.read_bytes() for place in places), file
    with tarfile.open(archive, "w:xz") as tar:
        for part in sorted(top.iterdir()):
            tar.add(
                part, part.name, filter=lambda entry: entry.replace(uname="", gname="", deep=False)
            )


if __name__ == "__main__":
    os.environ.update(PYTHONPATH=str(RELEASE), OMP_NUM_THREADS="1")
    commit = call("git", "rev-parse", "--short=7", "HEAD", cwd=RELEASE).strip()
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        pack(Path(folder), HERE / f"{commit}.tar.xz")
