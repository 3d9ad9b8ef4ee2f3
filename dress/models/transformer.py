"""A pretrained encoder-decoder from Hugging Face as a policy, tuned in full or with LoRA."""

import inspect
import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from dress.data.controls import GRIDS
from dress.data.pieces import Pieces
from dress.data.pretrained import load_pretrained
from dress.errors import UserError
from dress.models.batch import Ids, Packed, Padded, pack, pad, pad_targets, to_device
from dress.models.output import OutputLayer
from dress.models.policy import Step, Trainable
from dress.models.precision import Autocasting
from dress.models.stored import load_learned, naming_damage

_PROBE = "The cat sat on the mat."

_WAVES = 6


class State(NamedTuple):
    memory: Tensor  # (B, S, H) the encoder's states
    is_source: Tensor  # (B, S) false on padding
    cache: Any  # the decoder's keys and values, or None before its first step


class Transformer(Trainable, Autocasting):
    theirs: Tensor
    replays = True  # gradients through its steps would keep a copy of the cache for each of them

    def __init__(
        self,
        base: Path,
        lora_rank: int | None,
        dropout: bool,
        controls: bool,
        plain_controls: bool = False,
    ) -> None:
        """With no `lora_rank`, every weight learns. Only those that learn are stored."""
        super().__init__(lora_rank=lora_rank, dropout=dropout, controls=controls)
        if plain_controls:  # only then, so that an older DRESS can still read the others
            self.sizes["plain_controls"] = True
        tokenizer, self.network, self.max_pieces = load_pretrained(
            base, "AutoModelForSeq2SeqLM", "cpu", split_words=False
        )
        self.network.float()
        start = self.network.generation_config.decoder_start_token_id
        if len({tokenizer.pad_token_id, tokenizer.eos_token_id} - {None}) < 2 or start is None:
            raise UserError(f"{base} lacks a token for padding, or for a text's start or end.")
        head = self.network.get_output_embeddings()
        self.pieces = Pieces(tokenizer, head.out_features)
        self.start, self.summary_size = self.pieces.ours[start], head.in_features
        self.register_buffer("theirs", torch.tensor(self.pieces.theirs), persistent=False)
        arguments = inspect.signature(self.network.forward).parameters
        self._cache_name = "cache" if "cache" in arguments else "past_key_values"
        self.shift: ControlVectors | None = None

        self._take_over_output(head, base)
        if lora_rank:
            self._add_adapters(lora_rank)
        if controls:
            self._add_controls()
        if controls and not plain_controls:
            self.shift = ControlVectors(self.summary_size, scale=0.1, spread=0.0)

    @classmethod
    def load_over(cls, base: Path, folder: Path, device: torch.device | str) -> Self:
        """With dropout off."""
        with naming_damage(folder):
            policy = cls(base, **json.loads((folder / "model.json").read_bytes())["sizes"])
            load_learned(policy, load_file(folder / "model.safetensors"))
        return policy.to(device).eval()

    def merge_adapters(self) -> Self:
        """For search alone: it spares two small products beside each large one."""
        for layer in self.network.modules():
            if hasattr(layer, "lora_A"):
                layer.merge()
        return self

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.network.train(mode and self.sizes["dropout"])
        return self

    def encode(self, sources: Sequence[Ids]) -> tuple[Tensor, State]:
        ids, lengths = pad(sources, self.device)  # (B, S)
        is_source = to_device(torch.arange(ids.size(1)) < lengths[:, None], self.device)
        encoder = self.network.get_encoder()
        with self.autocast():
            memory = encoder(input_ids=self._their_ids(ids), attention_mask=is_source)[0]
        if self.shift is not None:
            # Added at every position, the controls reach the decoder wherever it attends.
            tokens = ids[:, : len(GRIDS)] - self.pieces.source_size  # (B, controls)
            memory = memory + self.shift(tokens).sum(1, keepdim=True)
        return torch.full_like(ids[:, 0], self.start), State(memory, is_source, None)

    def step(self, previous: Tensor, state: State) -> tuple[Step, State]:
        result = self._decode(previous[:, None], state, use_cache=True)
        return _as_step(result.logits[:, 0]), state._replace(cache=result[self._cache_name])

    def reorder(self, state: State, rows: Tensor) -> State:
        """The cache changes in place, so the old state must not be used again."""
        if state.cache is not None:
            state.cache.reorder_cache(rows)
        return State(state.memory[rows], state.is_source[rows], state.cache)

    def forward(self, sources: Sequence[Ids], target: Padded) -> tuple[Step, Packed]:
        start, state = self.encode(sources)
        previous = torch.cat([start[:, None], target.ids[:, :-1]], 1)  # (B, T)
        features = self._decode(previous, state, use_cache=False).logits  # (B, T, H)
        packed = pack(target)
        return _as_step(features[packed.rows, packed.steps]), packed

    def control_weights(self) -> list[Tensor]:
        return [each.weight for each in self.modules() if isinstance(each, ControlVectors)]

    def length(self, pair: tuple[Ids, Ids]) -> int:
        """It pays for padding on both sides: order by source, roughly, then by target."""
        return len(pair[0]) // 4 * 1000 + len(pair[1])

    def _decode(self, previous: Tensor, state: State, use_cache: bool) -> Any:
        with self.autocast():
            return self.network(
                encoder_outputs=(state.memory,),
                attention_mask=state.is_source,
                decoder_input_ids=self.theirs[previous],
                use_cache=use_cache,
                **{self._cache_name: state.cache},
            )

    def _their_ids(self, ids: Tensor) -> Tensor:
        size = len(self.theirs)
        return torch.where(ids < size, self.theirs[ids.clamp(max=size - 1)], ids)

    @torch.no_grad()
    def _take_over_output(self, head: nn.Linear, base: Path) -> None:
        """The network's "logits" become the features, and our layer makes the scores from them."""
        source, _ = self.pieces.encode(_PROBE)
        expected = self.network(
            input_ids=self.theirs[None, source], decoder_input_ids=self.theirs[None, [self.start]]
        ).logits[0, :, self.theirs]  # (1, V)

        bias = torch.zeros(head.out_features) if head.bias is None else head.bias
        if hasattr(self.network, "final_logits_bias"):  # BART and its kin
            bias = bias + self.network.final_logits_bias[0]
            self.network.final_logits_bias = torch.zeros(1)
        self.output = OutputLayer(head.in_features, head.out_features, device="meta")
        self.output.weight = nn.Parameter(head.weight[self.theirs])
        self.output.bias = nn.Parameter(bias[self.theirs])
        self.network.set_output_embeddings(nn.Identity())

        steps, _ = self([source], pad_targets([[]], self.device))
        if not torch.allclose(self.output(steps.features), expected, atol=1e-2, rtol=1e-3):
            raise UserError(f"{base} cannot be a policy: its scores are not a linear layer's.")

    def _add_adapters(self, rank: int) -> None:
        from peft import LoraConfig, inject_adapter_in_model

        self.requires_grad_(False)
        linear = [name for name, one in self.network.named_modules() if isinstance(one, nn.Linear)]
        config = LoraConfig(r=rank, lora_alpha=rank, target_modules=linear)
        inject_adapter_in_model(config, self.network)

    @torch.no_grad()
    def _add_controls(self) -> None:
        encoder = self.network.get_encoder()
        encoder.set_input_embeddings(WithControls(encoder.get_input_embeddings()))


def _as_step(features: Tensor) -> Step:
    """Pieces can spell any word, so nothing is copied by attention, and none is kept."""
    features = features.float()
    return Step(features, features.new_zeros(len(features), 0), features)


class ControlVectors(nn.Module):
    """A token's vector is a smooth function of its value, so rare values learn from common ones."""

    basis: Tensor

    def __init__(self, width: int, scale: float, spread: float) -> None:
        """Weights start at `spread` and learn at a scale of 1; `scale` is that of the vectors."""
        super().__init__()
        blocks, orders = [], torch.arange(_WAVES)
        for grid in GRIDS.values():
            waves = (math.pi * torch.linspace(0, 1, len(grid))[:, None] * orders).cos()
            blocks += [torch.ones(1, 1), waves / orders.clamp(min=1)]  # "unset", then the values
        self.register_buffer("basis", scale * torch.block_diag(*blocks), persistent=False)
        self.weight = nn.Parameter(spread * torch.randn(self.basis.size(1), width))

    def forward(self, tokens: Tensor) -> Tensor:
        """Tokens count from 0. (...) to (..., H)"""
        return self.basis[tokens] @ self.weight


class WithControls(nn.Module):
    """An embedding that takes the ids past its own for control tokens."""

    def __init__(self, words: nn.Embedding) -> None:
        super().__init__()
        self.words = words
        some = words(torch.arange(min(words.num_embeddings, 1000))).detach()
        self.controls = ControlVectors(words.embedding_dim, float(some.std()), spread=0.5)

    def forward(self, ids: Tensor) -> Tensor:
        tokens = ids - self.words.num_embeddings
        is_control = tokens >= 0
        words = self.words(ids.masked_fill(is_control, 0))
        return torch.where(is_control[..., None], self.controls(tokens.clamp(min=0)), words)
