"""Unpacks gpu-pack/, if there is one, and runs the steps. It needs no library, not even pip."""

import os
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACK, WORK = ROOT / "gpu-pack", ROOT / "results/gpu/work"


def main() -> None:
    libraries, unpacked = WORK / "libraries", WORK / "unpacked"
    if PACK.exists() and not unpacked.exists():
        for wheel in PACK.glob("*.whl"):
            shutil.unpack_archive(wheel, libraries, "zip")
        shutil.unpack_archive(PACK / "data.tar.xz", WORK, filter="data")
        unpacked.touch()
    os.environ["PYTHONPATH"] = os.pathsep.join(map(str, [ROOT, libraries]))
    os.execv(sys.executable, [sys.executable, "-m", "benchmarks.gpu.steps", *sys.argv[1:]])


if __name__ == "__main__":
    main()
