"""A trained EncDecA with its products in 8 bits, for search on a CPU. A step is one call."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from dress.data.vocabulary import EOS, PAD
from dress.models.batch import Ids, pad_backwards
from dress.models.encoder_decoder import AttentionDecoder, EncoderDecoder
from dress.models.graph import Bytes, Function, Graph, to_bytes
from dress.models.output import OutputLayer
from dress.models.policy import Step
from dress.models.products import product
from dress.models.recurrent import Reader

_SECOND_AXIS = np.array([1])


class ByteOutput:
    def __init__(self, weight: Bytes, bias: np.ndarray) -> None:
        self.weight, self.bias, self.out_features = weight, bias, len(bias)

    @classmethod
    def of(cls, layer: OutputLayer) -> "ByteOutput":
        return cls(_rounded(layer.weight), _array(layer.masked_bias()))

    def only(self, words: Tensor) -> "ByteOutput":
        rows = words.numpy()
        return ByteOutput(Bytes(*(each[rows] for each in self.weight)), self.bias[rows])

    def scores(self, features: Tensor) -> Tensor:
        return torch.from_numpy(self._run(features.numpy())[0])

    @cached_property
    def _run(self) -> Function:
        graph = Graph(1)
        return graph.compile(graph.product(graph.inputs, self.weight, self.bias))


class ByteState(NamedTuple):
    owners: np.ndarray  # (B,) the source of each row
    sources: list[np.ndarray]  # the encoder's states (B, S, H), and -inf at padding (B, 1, S)
    carried: list[np.ndarray]  # the last step's features, then h and c of each layer; (B, H) each


class BytePolicy:
    device = torch.device("cpu")

    @torch.no_grad()
    def __init__(self, model: EncoderDecoder) -> None:
        reader, decoder = model.encoder, model.decoder
        self._layers, self._width = reader.lstm.num_layers, reader.lstm.hidden_size
        # A word's share of the first layer's gates is looked up. (V, 4H) each
        weight, _, *biases = reader.lstm.all_weights[0]
        self._source_gates = _array(product(reader.embedding.weight, weight, torch.add(*biases)))
        word = decoder.word
        self._target_gates = _array(product(decoder.embedding.weight, word.weight, word.bias))
        self._read, self._write = _reading_step(reader), _writing_step(decoder)
        self.output = ByteOutput.of(model.output)

    def encode(self, sources: Sequence[Ids]) -> tuple[Tensor, ByteState]:
        ids, lengths = (each.numpy() for each in pad_backwards(sources, self.device))
        rows, zeros = np.arange(len(ids)), np.zeros((len(ids), self._width), np.float32)
        steps = [[zeros] * 2 * self._layers]
        for words in ids.T:
            steps.append(self._read(self._source_gates[words], *steps[-1]))
        final = [
            np.stack([steps[length][part][row] for row, length in enumerate(lengths)])
            for part in range(2 * self._layers)
        ]
        memory = np.stack([states[-2] for states in steps[1:]], 1)
        padding = np.where(ids == PAD, -np.inf, 0).astype(np.float32)[:, None]
        return torch.full((len(ids),), EOS), ByteState(rows, [memory, padding], [zeros, *final])

    def step(self, previous: Tensor, state: ByteState) -> tuple[Step, ByteState]:
        gates = self._target_gates[previous.numpy()]
        attention, *carried = self._write(gates, *state.sources, *state.carried)
        features = torch.from_numpy(carried[0])
        step = Step(features, torch.from_numpy(attention[:, 0]), features)
        return step, state._replace(carried=carried)

    def reorder(self, state: ByteState, rows: Tensor) -> ByteState:
        """A beam mostly moves rows within their sentence, which spares copying its memory."""
        places = rows.numpy()
        owners, sources = state.owners[places], state.sources
        if not np.array_equal(owners, state.owners):
            sources = [each[places] for each in sources]
        return ByteState(owners, sources, [each[places] for each in state.carried])

    def scores(self, features: Tensor) -> Tensor:
        return self.output.scores(features)


def _reading_step(reader: Reader) -> Function:
    graph = Graph(1 + 2 * reader.lstm.num_layers)
    word_gates, *last = graph.inputs
    states: list[str] = []
    for layer, (w_input, w_hidden, *biases) in enumerate(reader.lstm.all_weights):
        hidden, cell = last[2 * layer : 2 * layer + 2]
        if layer == 0:
            gates = graph("Add", graph.product([hidden], _rounded(w_hidden)), word_gates)
        else:
            weight = _rounded(torch.cat([w_input, w_hidden], 1))
            gates = graph.product([states[-2], hidden], weight, _array(torch.add(*biases)))
        states += _cell(graph, gates, cell)
    return graph.compile(*states)


def _writing_step(decoder: AttentionDecoder) -> Function:
    """What `AttentionDecoder.forward` does."""
    graph = Graph(4 + 2 * len(decoder.cells))
    word_gates, memory, padding, feed, *last = graph.inputs
    states: list[str] = []
    for layer, linear in enumerate(decoder.cells):
        (hidden, cell), weight = last[2 * layer : 2 * layer + 2], _rounded(linear.weight)
        if layer == 0:
            parts = [feed, hidden] if decoder.input_feeding else [hidden]
            gates = graph("Add", graph.product(parts, weight), word_gates)
        else:
            gates = graph.product([states[-2], hidden], weight, _array(linear.bias))
        states += _cell(graph, gates, cell)

    top, combine = states[-2], decoder.combine
    scores = graph.fused("FusedMatMul", graph("Unsqueeze", top, _SECOND_AXIS), memory, transB=1)
    attention = graph("Softmax", graph("Add", scores, padding))  # (B, 1, S)
    context = graph("Squeeze", graph("MatMul", attention, memory), _SECOND_AXIS)  # (B, H)
    combined = graph.product([top, context], _rounded(combine.weight), _array(combine.bias))
    return graph.compile(attention, graph("Tanh", combined), *states)


def _cell(graph: Graph, gates: str, cell: str) -> list[str]:
    write, forget, candidate, reveal = graph.several(4, "Split", gates, axis=1)
    kept = graph("Mul", graph("Sigmoid", forget), cell)
    cell = graph("Add", kept, graph("Mul", graph("Sigmoid", write), graph("Tanh", candidate)))
    return [graph("Mul", graph("Sigmoid", reveal), graph("Tanh", cell)), cell]


def _rounded(weight: Tensor) -> Bytes:
    return to_bytes(_array(weight))


def _array(values: Tensor) -> np.ndarray:
    return values.detach().numpy()
