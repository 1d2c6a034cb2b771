"""The layers of a BERT or RoBERTa as an ONNX graph with 8-bit weights.

It is built from ONNX Runtime's fused operators, in a fraction of a second, so no second copy of the
weights has to be stored. It takes one window at a time, and so needs no padding and no mask.
"""

from itertools import count
from typing import Any

import torch
from onnx import TensorProto, helper, numpy_helper

INPUT = "embeddings"
_MICROSOFT = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}
_TINY = 1e-12
# Seven bits, because CPUs without VNNI add pairs of products in 16 bits, and would overflow.
_LARGEST_WEIGHT = 63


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

    def linear(self, vectors: str, layer: Any) -> str:
        return self.node("DynamicQuantizeMatMul", vectors, *_quantize(layer), "", layer.bias)

    def linear_by_rows(self, vectors: str, layer: Any) -> str:
        """Scale each wordpiece alone: a few have huge values, which would drown all the others."""
        largest = self.node("ReduceMax", self.node("Abs", vectors), axes=[-1])
        scales = self.node("Add", largest, torch.tensor(_TINY))
        scaled = self.node("Mul", vectors, self.node("Reciprocal", scales))
        product = self.node("DynamicQuantizeMatMul", scaled, *_quantize(layer))
        return self.node("Add", self.node("Mul", product, scales), layer.bias)

    def normalize(self, vectors: str, norm: Any) -> str:
        return self.node("LayerNormalization", vectors, norm.weight, norm.bias, epsilon=norm.eps)

    def attend(self, vectors: str, block: Any, heads: int) -> str:
        parts = (block.self.query, block.self.key, block.self.value)
        projected = [self.linear(vectors, part) for part in parts]
        attended = self.node("MultiHeadAttention", *projected, num_heads=heads)
        change = self.linear(attended, block.output.dense)
        return self.normalize(self.node("Add", vectors, change), block.output.LayerNorm)

    def feed_forward(self, vectors: str, layer: Any) -> str:
        hidden = self.node("Gelu", self.linear_by_rows(vectors, layer.intermediate.dense))
        change = self.linear_by_rows(hidden, layer.output.dense)
        return self.normalize(self.node("Add", vectors, change), layer.output.LayerNorm)


def _quantize(layer: Any) -> tuple[torch.Tensor, torch.Tensor]:
    scales = layer.weight.abs().amax(dim=1) / _LARGEST_WEIGHT + _TINY
    return (layer.weight.T / scales).round().to(torch.int8), scales


def build_graph(transformer: Any) -> bytes:
    """From the sum of the embeddings, shaped (1, wordpieces, width), to the last hidden state."""
    graph, config = _Graph(), transformer.config
    vectors = graph.normalize(INPUT, transformer.embeddings.LayerNorm)
    for layer in transformer.encoder.layer:
        vectors = graph.attend(vectors, layer.attention, config.num_attention_heads)
        vectors = graph.feed_forward(vectors, layer)
    first, last = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "length", config.hidden_size])
        for name in (INPUT, vectors)
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", [first], [last], graph.weights),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())
