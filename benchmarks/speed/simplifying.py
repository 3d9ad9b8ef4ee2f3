"""`dress simplify` against an earlier release, and against Transformers on the same model.

Alone: python -m benchmarks.speed.simplifying
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from dress.config.locations import PACKAGED_MODEL
from dress.data.test_sets import load_test_set
from dress.inference.backends import thread_count
from dress.text.writing import write_lines

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "6769ba7"
SENTENCE = "The council postponed the vote, and requested additional evidence from the engineers."
AT_LEAST = {"simplify_one": 6, "simplify_asset": 1.5, "over_generate": 4}
AT_MOST = {"simplify_gb": 0.6}

Samples = dict[str, list[float]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=PACKAGED_MODEL)
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}; default: from git")
    parser.add_argument("--threads", type=int, default=thread_count())
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sentences", type=int, help="of ASSET's; default: all")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS=str(given.threads))
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        release = given.release.resolve() if given.release else _unpack_release(folder)
        write_lines(folder / "one", [SENTENCE])
        write_lines(folder / "asset", load_test_set("asset_test", "easse")[0][: given.sentences])
        samples = _measure(given.model.resolve(), release, folder, given.rounds)
    values = _ratios(samples)
    if given.json:
        print(json.dumps({"samples": samples, "values": values}))
        return
    for name, found in samples.items():
        print(f"{name:26}{median(found):10.2f}   ({min(found):.2f} to {max(found):.2f})")
    for name, target in (AT_LEAST | AT_MOST).items():
        value = "null" if values[name] is None else f"{values[name]:.2f}"
        print(f"{name:16}{value:>6}   goal {'≥' if name in AT_LEAST else '≤'} {target}")


def _unpack_release(folder: Path) -> Path | None:
    archive = subprocess.run(["git", "archive", RELEASE, "dress"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        print(f"The release is left out: this copy lacks commit {RELEASE}.", file=sys.stderr)
        return None
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


def _measure(model: Path, release: Path | None, texts: Path, rounds: int) -> Samples:
    contenders = {"simplify": (ROOT, ["--model", str(model)])}
    contenders |= {"release": (release, [])} if release else {}
    for root, flags in contenders.values():
        _simplify(root, texts / "one", flags)  # the first use downloads and converts
    samples: Samples = defaultdict(list)
    for _ in range(rounds):
        for text in ("one", "asset"):
            for name, (root, flags) in contenders.items():
                seconds, gigabytes = _simplify(root, texts / text, flags)
                samples[f"{name} {text} seconds"].append(seconds)
                samples[f"{name} {text} GB"].append(gigabytes)
    command = [sys.executable, "-m", "benchmarks.speed.generating"]  # once, as it takes minutes
    command += [str(model), str(texts / "asset")]
    for name, speed in json.loads(subprocess.check_output(command, cwd=ROOT)).items():
        samples[f"{name} sentences/s"].append(speed)
    return samples


def _simplify(root: Path, text: Path, flags: list[str]) -> tuple[float, float]:
    """Seconds and gigabytes. Linux reports no peak below the caller's, so this one has no torch."""
    command = [sys.executable, "-m", "dress", "simplify", str(text), *flags]
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * unit / 1e9


def _ratios(samples: Samples) -> dict[str, float | None]:
    def ratio(above: str, below: str) -> float | None:
        return median(samples[above]) / median(samples[below]) if above in samples else None

    return {
        "simplify_one": ratio("release one seconds", "simplify one seconds"),
        "simplify_asset": ratio("release asset seconds", "simplify asset seconds"),
        "over_generate": ratio("checked sentences/s", "generate sentences/s"),
        "simplify_gb": max(samples["simplify one GB"] + samples["simplify asset GB"]),
    }


if __name__ == "__main__":
    main()
