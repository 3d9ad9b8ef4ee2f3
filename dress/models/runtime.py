"""Loading ONNX Runtime."""

import os
from typing import Any


def onnx_runtime() -> Any:
    """Its official builds report to their maker over the network, unless told before loading."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
