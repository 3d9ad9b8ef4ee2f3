"""Small graphs for ONNX Runtime, whose 8-bit products are twice as quick as PyTorch's."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from dress.models.runtime import onnx_runtime

Value = str | np.ndarray  # the name of an input or a result, or a constant
Function = Callable[..., list[np.ndarray]]

_FUSED = "com.microsoft"
_STEP, _ZERO = np.array(1 / 127, np.float32), np.array(128, np.uint8)


class Bytes(NamedTuple):
    rows: np.ndarray  # (O, I)
    scales: np.ndarray  # (O,)


def to_bytes(weight: np.ndarray, steps: int | None = None) -> Bytes:
    """No weight gets more `steps` away from 0."""
    scales = np.abs(weight).max(1).clip(min=1e-12) / np.float32(steps or _most_steps())
    return Bytes((weight / scales[:, None]).round().astype(np.int8), scales)


class Graph:
    def __init__(self, inputs: int) -> None:
        self.inputs = [f"input{number}" for number in range(inputs)]
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def __call__(self, operator: str, *values: Value, **attributes: Any) -> str:
        return self.several(1, operator, *values, **attributes)[0]

    def several(self, count: int, operator: str, *values: Value, **attributes: Any) -> list[str]:
        results = [f"result{len(self._nodes)}.{number}" for number in range(count)]
        names = [self._name(value) for value in values]
        self._nodes.append(helper.make_node(operator, names, results, **attributes))
        return results

    def fused(self, operator: str, *values: Value, **attributes: Any) -> str:
        """One of ONNX Runtime's own operators."""
        return self(operator, *values, domain=_FUSED, **attributes)

    def product(self, parts: list[str], weight: Bytes, bias: Value = "") -> str:
        """[parts] · weightᵀ + bias. They lie between -1 and 1, as all of an LSTM's states do."""
        rounded = self("QuantizeLinear", self("Concat", *parts, axis=1), _STEP, _ZERO)
        operands = rounded, weight.rows.T, _STEP, weight.scales, _ZERO, "", bias
        return self.fused("MatMulIntegerToFloat", *operands)

    def compile(self, *outputs: str) -> Function:
        """It runs on the thread that calls it, and several may do so at once."""
        takes, gives = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
            for names in (self.inputs, outputs)
        )
        graph = helper.make_graph(self._nodes, "step", takes, gives, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, ir_version=9, opset_imports=versions)
        runtime, names = onnx_runtime(), self.inputs
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1
        run = runtime.InferenceSession(
            model.SerializeToString(), options, ["CPUExecutionProvider"]
        ).run
        return lambda *arrays: run(None, dict(zip(names, arrays, strict=True)))

    def _name(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return self._constants[-1].name


@cache
def _most_steps() -> int:
    """Processors without VNNI add pairs of products in 16 bits, where the largest do not fit."""
    graph, ones = Graph(1), np.ones((64, 64), np.float32)
    (sums,) = graph.compile(graph.product(graph.inputs, to_bytes(ones, 127)))(ones)
    return 127 if np.allclose(sums, 64, atol=0.1) else 63
