"""The encoder's layers as ONNX graphs with 8-bit weights.

They are built from ONNX Runtime's fused operators, in a fraction of a second, so no second copy of
the weights has to be stored. They take one sequence at a time, and so need no padding and no mask.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper

INPUT = "inputs"
_OUTPUT = "outputs"
_ONE_INPUT = "vectors"
_MICROSOFT = "com.microsoft"
_FUSED = {"DynamicQuantizeLSTM", "DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}
_TINY = 1e-12
_LARGEST_PAIR = 127
_SMOOTHING = 1.5
_GELU_DIP = 0.2


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.weights: list[Any] = []
        self._names = map(str, count())

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._weight(value) for value in inputs]
        output, domain = next(self._names), _MICROSOFT if operator in _FUSED else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _weight(self, tensor: torch.Tensor) -> str:
        name = next(self._names)
        self.weights.append(numpy_helper.from_array(tensor.detach().numpy(), name))
        return name

    def session(self, output: str) -> Any:
        """It takes a list of inputs, and runs the graph on each alone."""
        each = _graph(self.nodes, _ONE_INPUT, output, helper.make_tensor_value_info)
        loop = helper.make_node("SequenceMap", [INPUT], [_OUTPUT], body=each)
        model = helper.make_model(
            _graph([loop], INPUT, _OUTPUT, helper.make_tensor_sequence_value_info, self.weights),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)],
            ir_version=8,
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Its one rewrite of these graphs, SkipLayerNormalization, is slower than what it replaces.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        onnxruntime.disable_telemetry_events()
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )


class _BertGraph(_Graph):
    """Layers are named as in the PyTorch model's state."""

    def __init__(self, state: Mapping[str, torch.Tensor], epsilon: float) -> None:
        super().__init__()
        self._state, self._epsilon = state, epsilon

    def _of(self, layer: str) -> tuple[torch.Tensor, torch.Tensor]:
        return self._state[f"{layer}.weight"].float(), self._state[f"{layer}.bias"].float()

    def linear(self, vectors: str, layer: str) -> str:
        weight, bias = self._of(layer)
        return self.node("DynamicQuantizeMatMul", vectors, *_quantize(weight), "", bias)

    def linear_after(self, norm: str, vectors: str, layer: str) -> str:
        """Huge values sit where the norm's gain is high. Move that gain into the weights."""
        gains, (weight, bias) = self._of(norm)[0].abs() + _TINY, self._of(layer)
        shrink = (gains / gains.median()).clamp(min=1) ** _SMOOTHING
        shrunk = self.node("Mul", vectors, 1 / shrink)
        return self.node("DynamicQuantizeMatMul", shrunk, *_quantize(weight * shrink), "", bias)

    def linear_after_gelu(self, vectors: str, layer: str) -> str:
        """Scale each wordpiece alone: a few have huge values, which would drown all the others."""
        largest, (weight, bias) = self.node("ReduceMax", vectors, axes=[-1]), self._of(layer)
        scales = self.node("Max", largest, torch.tensor(_GELU_DIP))
        scaled = self.node("Mul", vectors, self.node("Reciprocal", scales))
        product = self.node("DynamicQuantizeMatMul", scaled, *_quantize(weight))
        return self.node("Add", self.node("Mul", product, scales), bias)

    def normalize(self, vectors: str, norm: str) -> str:
        return self.node("LayerNormalization", vectors, *self._of(norm), epsilon=self._epsilon)

    def attend(self, vectors: str, block: str, heads: int) -> str:
        projected = [self.linear(vectors, f"{block}.self.{p}") for p in ("query", "key", "value")]
        attended = self.node("MultiHeadAttention", *projected, num_heads=heads)
        change = self.linear(attended, f"{block}.output.dense")
        return self.normalize(self.node("Add", vectors, change), f"{block}.output.LayerNorm")

    def feed_forward(self, vectors: str, layer: str) -> str:
        norm = f"{layer}.attention.output.LayerNorm"
        widened = self.linear_after(norm, vectors, f"{layer}.intermediate.dense")
        change = self.linear_after_gelu(self.node("Gelu", widened), f"{layer}.output.dense")
        return self.normalize(self.node("Add", vectors, change), f"{layer}.output.LayerNorm")


def _graph(
    nodes: list[Any], first: str, last: str, describe: Callable, weights: Sequence[Any] = ()
) -> Any:
    inputs, outputs = ([describe(name, TensorProto.FLOAT, None)] for name in (first, last))
    return helper.make_graph(nodes, last, inputs, outputs, weights)


def _quantize(weights: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """From (..., outputs, inputs) to (..., inputs, outputs), with a scale for each output.

    A CPU without VNNI adds the products of two neighbouring inputs in 16 bits. So that this can't
    overflow, the scale bounds the sum of the two weights.
    """
    pairs = torch.nn.functional.pad(weights, (0, weights.shape[-1] % 2)).unflatten(-1, (-1, 2))
    first, second = pairs.unbind(-1)
    largest = torch.maximum(torch.maximum(first.abs(), second.abs()), (first + second).abs())
    scales = largest.amax(dim=-1) / _LARGEST_PAIR + _TINY
    return (weights / scales[..., None]).mT.round().to(torch.int8), scales


def bert_session(config: Mapping[str, Any], state: Mapping[str, torch.Tensor]) -> Any:
    """From the sum of the embeddings, shaped (1, wordpieces, width), to the last hidden state."""
    graph = _BertGraph(state, config["layer_norm_eps"])
    vectors = graph.normalize(_ONE_INPUT, "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        vectors = graph.attend(vectors, f"{layer}.attention", config["num_attention_heads"])
        vectors = graph.feed_forward(vectors, layer)
    return graph.session(vectors)


def lstm_session(lstm: torch.nn.LSTM) -> Any:
    """From (wordpieces, 1, width) to (wordpieces, directions, 1, hidden width)."""

    def stacked(name: str) -> torch.Tensor:
        both = torch.stack([lstm.get_parameter(f"{name}_l0{way}") for way in ("", "_reverse")])
        # ONNX orders the gates differently.
        enter, forget, cell, leave = both.chunk(4, dim=1)
        return torch.cat([enter, leave, forget, cell], dim=1)

    weights, scales = _quantize(stacked("weight_ih"))
    recurrent, recurrent_scales = _quantize(stacked("weight_hh"))
    biases = torch.cat([stacked("bias_ih"), stacked("bias_hh")], dim=1)
    zeros, unused = torch.zeros_like(scales, dtype=torch.int8), [""] * 4
    inputs = [weights, recurrent, biases, *unused, scales, zeros, recurrent_scales, zeros]
    graph, settings = _Graph(), {"direction": "bidirectional", "hidden_size": lstm.hidden_size}
    return graph.session(graph.node("DynamicQuantizeLSTM", _ONE_INPUT, *inputs, **settings))
