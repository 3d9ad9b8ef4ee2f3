"""Checks that `meaning` runs in ONNX Runtime. Needs: pip install onnx onnxruntime"""

import tempfile
import time
from pathlib import Path

import numpy as np
import onnxruntime
import torch

from dress.data.labelled import read_labelled
from dress.judges.meaning import Meaning
from dress.text.tokens import plain_lower_case

VALID = Path(__file__).resolve().parents[1] / "data/judge/valid.tsv"
NAMES = ["ids", "marks", "mask"]


def main() -> None:
    judge = Meaning()
    judge.load({}, "cpu")
    model, examples = judge.model, read_labelled(VALID)[:96]
    pairs = [model.encode(*map(plain_lower_case, example[:2])) for example in examples]
    batches = [model.batch(pairs[start : start + 8]) for start in range(0, len(pairs), 8)]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    with tempfile.TemporaryDirectory() as folder:
        file, axes = f"{folder}/meaning.onnx", {name: {0: "pairs", 1: "pieces"} for name in NAMES}
        torch.onnx.export(
            model, tuple(batches[0]), file, input_names=NAMES, dynamic_axes=axes, dynamo=False
        )
        session = onnxruntime.InferenceSession(file, options)

    def in_onnx(batch: list[torch.Tensor]) -> np.ndarray:
        feed = {name: part.contiguous().numpy() for name, part in zip(NAMES, batch, strict=True)}
        return session.run(None, feed)[0]

    odds = []
    for name, run in (("PyTorch", lambda batch: model(*batch).numpy()), ("ONNX Runtime", in_onnx)):
        start = time.process_time()
        with torch.inference_mode():
            odds.append(np.concatenate([run(batch) for batch in batches]))
        print(f"{name}: {len(pairs) / (time.process_time() - start):.1f} pairs a CPU-second")
    print(f"largest difference in log-odds: {np.abs(odds[0] - odds[1]).max():.1e}")


if __name__ == "__main__":
    main()
