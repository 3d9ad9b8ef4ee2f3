"""SGD and Adam with gradient clipping, on PyTorch's own kernels.

torch.optim's classes would import the compiler, which costs every job seconds, and clipping
beforehand would take one more pass over all gradients.
"""

from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.optim.adam import adam


class Sgd:
    def __init__(self, parameters: Iterable[nn.Parameter]) -> None:
        self.parameters = [parameter for parameter in parameters if parameter.requires_grad]
        self.state: dict[str, list[Tensor]] = {}

    @torch.no_grad()
    def step(self, rate: float, clip_norm: float) -> Tensor:
        """Use up the gradients, scaled down to at most `clip_norm`. Returns their norm before."""
        gradients = [torch.zeros_like(p) if p.grad is None else p.grad for p in self.parameters]
        norm = torch.stack([grad.flatten().dot(grad.flatten()) for grad in gradients]).sum().sqrt()
        self._update(gradients, (norm / clip_norm).clamp(min=1), rate)
        for parameter in self.parameters:
            parameter.grad = None
        return norm

    def restore(self, state: dict[str, list[Tensor]]) -> None:
        for name, tensors in self.state.items():
            for tensor, saved in zip(tensors, state[name], strict=True):
                tensor.copy_(saved)

    def _update(self, gradients: list[Tensor], divisor: Tensor, rate: float) -> None:
        for parameter, gradient in zip(self.parameters, gradients, strict=True):
            parameter.addcdiv_(gradient, divisor, value=-rate)


class Adam(Sgd):
    def __init__(
        self, parameters: Iterable[nn.Parameter], factors: Mapping[Tensor, float] | None = None
    ) -> None:
        """`factors` multiply the rate of some parameters."""
        super().__init__(parameters)
        self.groups: dict[float, list[int]] = {}
        for place, parameter in enumerate(self.parameters):
            self.groups.setdefault((factors or {}).get(parameter, 1.0), []).append(place)
        self.state = {
            "means": [torch.zeros_like(parameter) for parameter in self.parameters],
            "squares": [torch.zeros_like(parameter) for parameter in self.parameters],
            "steps": [parameter.new_zeros(()) for parameter in self.parameters],
        }

    def _update(self, gradients: list[Tensor], divisor: Tensor, rate: float) -> None:
        columns: list[Sequence[Tensor]] = [self.parameters, gradients, *self.state.values()]
        for factor, places in self.groups.items():
            weights, slopes, means, squares, steps = (
                [column[place] for place in places] for column in columns
            )
            adam(
                weights,
                slopes,
                means,
                squares,
                [],
                steps,
                fused=True,
                grad_scale=divisor,
                lr=rate * factor,
                beta1=0.9,
                beta2=0.999,
                eps=1e-8,
                weight_decay=0.0,
                amsgrad=False,
                maximize=False,
            )
