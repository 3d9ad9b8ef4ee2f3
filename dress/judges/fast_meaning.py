"""`meaning` in ONNX Runtime, without PyTorch. CTranslate2 cannot run its DeBERTa."""

import json
from pathlib import Path

import numpy as np

from dress.config.locations import PACKAGE
from dress.data.marks import Encoded, mark_changes
from dress.data.tokenizer import load_tokenizer
from dress.extensions import Files
from dress.inference.backends import thread_count
from dress.inference.conversions import converted
from dress.judges.meaning import Meaning
from dress.judges.to_onnx import GRAPH, INPUTS, convert_judge
from dress.models.runtime import onnx_runtime
from dress.provenance.checksums import hash_path

_CODE = (
    "judges/to_onnx.py",
    "models/deberta.py",
    "models/entailment.py",
    "models/quantized.py",
    "data/tokenizer.py",
)
_BATCH_PIECES = 256  # memory grows with a batch, and speed hardly does


class FastMeaning(Meaning):
    def load(self, files: Files, device: str) -> None:
        """Always on the CPU. The judge's folder holds its base, or names its revision."""
        runtime, folder = onnx_runtime(), Path(self.folder).expanduser()
        parts = [folder, *(PACKAGE / name for name in _CODE)]
        key = [[hash_path(part) for part in parts if part.exists()], runtime.__version__]
        place = converted("judge", key, self._convert)

        options = runtime.SessionOptions()
        options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.intra_op_num_threads = thread_count()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False  # which would keep the largest batch's memory
        self._session = runtime.InferenceSession(place / GRAPH, options, ["CPUExecutionProvider"])
        self._tokenizer = load_tokenizer(place)
        self.max_pieces = json.loads((place / "pieces.json").read_bytes())["max_pieces"]
        self.checksum = f"{hash_path(folder / 'model.safetensors')[:8]}-int8"

    def _convert(self, place: Path) -> None:
        exact = Meaning(self.folder)
        exact.load({}, "cpu")
        convert_judge(exact.model, place)

    def _encode(self, source: str, output: str) -> Encoded:
        pair = self._tokenizer.encode(source, output)
        return mark_changes(pair.ids, pair.sequence_ids)

    def _scores(self, pairs: list[Encoded]) -> list[float]:
        width = max(len(pair.ids) for pair in pairs)
        if (half := len(pairs) // 2) and len(pairs) * width > _BATCH_PIECES:
            return self._scores(pairs[:half]) + self._scores(pairs[half:])
        batch = np.zeros((len(INPUTS), len(pairs), width), np.int64)
        for row, (ids, marks) in enumerate(pairs):
            batch[:, row, : len(ids)] = ids, marks, [1] * len(ids)
        (odds,) = self._session.run(None, dict(zip(INPUTS, batch, strict=True)))
        return (1 / (1 + np.exp(-odds))).tolist()
