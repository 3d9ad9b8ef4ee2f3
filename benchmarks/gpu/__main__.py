"""Unpacks the wheels of gpu-pack/ and runs the steps. It needs no library, not even pip."""

import os
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACK = ROOT / "gpu-pack"


def main() -> None:
    """Wheels for another Python are left alone, as on the machine that packed them."""
    wheels = PACK / "{}.{}".format(*sys.version_info)
    for wheel in wheels.glob("*.whl"):
        if not (unpacked := wheel.with_suffix(".unpacked")).exists():
            shutil.unpack_archive(wheel, wheels / "libraries", "zip")
            unpacked.touch()
    os.environ["PYTHONPATH"] = os.pathsep.join(map(str, [ROOT, wheels / "libraries"]))
    os.execv(sys.executable, [sys.executable, "-m", "benchmarks.gpu.steps", *sys.argv[1:]])


if __name__ == "__main__":
    main()
