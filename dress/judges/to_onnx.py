"""The judge as a graph for ONNX Runtime, in 8 bits, with its tokeniser."""

import json
import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dress.data.tokenizer import TOKENIZER, save_tokenizer
from dress.models.runtime import onnx_runtime
from dress.text.writing import write_json

GRAPH = "judge.onnx"
INPUTS = ["ids", "marks", "mask"]

# Of unequal lengths, so that the trace meets padding.
_EXAMPLES = [("the cat sat on the mat.", "the cat sat."), ("it rained.", "rain fell.")]


def convert_judge(model: Any, folder: Path) -> None:
    """`model` is an `Entailment`, and is of no use afterwards."""
    onnx_runtime()
    with TemporaryDirectory(dir=folder) as scratch:
        graph = f"{scratch}/{GRAPH}"
        _export(model, graph)
        _quantize_products(graph)
        _optimize(graph, folder / GRAPH)
    save_tokenizer(model.tokenizer, folder)
    _forget_capitals(folder / TOKENIZER)
    write_json(folder / "pieces.json", {"max_pieces": model.max_pieces})


def _export(model: Any, graph: str) -> None:
    import torch

    from dress.models.quantized import ByteEmbedding

    model.network.set_input_embeddings(ByteEmbedding(model.network.get_input_embeddings().weight))
    example = tuple(model.batch([model.encode(*pair) for pair in _EXAMPLES]))
    axes = {name: {0: "pairs", 1: "pieces"} for name in INPUTS}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model, example, graph, input_names=INPUTS, dynamic_axes=axes, dynamo=False
        )


def _quantize_products(graph: str) -> None:
    """With a scale for each 128 numbers. With one for a whole tensor, DeBERTa's verdicts change."""
    root = logging.getLogger()
    root.addHandler(silent := logging.NullHandler())  # or this import sets up the user's logging
    from onnxruntime.quantization import matmul_nbits_quantizer as blocks

    root.removeHandler(silent)
    blocks.logger.setLevel(logging.ERROR)
    quantizer = blocks.MatMulNBitsQuantizer(
        graph, bits=8, block_size=128, is_symmetric=True, accuracy_level=4
    )
    quantizer.process()
    quantizer.model.save_model_to_file(graph)


def _optimize(graph: str, destination: Path) -> None:
    """Now, and not at every start. Weights in a file of their own are read only where needed."""
    runtime = onnx_runtime()
    options = runtime.SessionOptions()
    options.log_severity_level = 3
    # The level above this one would tie the graph to one kind of processor.
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(destination)
    setting = "session.optimized_model_external_initializers_file_name"
    options.add_session_config_entry(setting, "weights.bin")
    runtime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _forget_capitals(path: Path) -> None:
    """The judge reads lower case, yet nearly half of its pieces have capitals, and load slowly."""
    content = json.loads(path.read_bytes())
    if content["model"]["type"] == "Unigram":
        special = {token["content"] for token in content["added_tokens"]}
        for entry in content["model"]["vocab"]:
            # Single letters stay, as a sign such as ™ is normalised to capitals.
            if entry[0] != entry[0].lower() and len(entry[0]) > 1 and entry[0] not in special:
                entry[0] = ""  # keeps the ids of the others
        path.write_bytes(json.dumps(content, ensure_ascii=False).encode())
