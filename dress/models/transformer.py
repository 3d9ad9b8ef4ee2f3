"""A pretrained encoder-decoder from Hugging Face as a policy, tuned in full or with LoRA."""

import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from dress.data.controls import GRIDS
from dress.data.pieces import Pieces
from dress.data.pretrained import load_pretrained
from dress.errors import UserError
from dress.models.batch import Ids, Packed, Padded, pack, pad, pad_targets, to_device
from dress.models.control_vectors import ControlVectors, WithControls
from dress.models.output import OutputLayer
from dress.models.policy import Step
from dress.models.tunable import PROBE, Tunable, as_step


class State(NamedTuple):
    memory: Tensor  # (B, S, H) the encoder's states
    is_source: Tensor  # (B, S) false on padding
    cache: Any  # the decoder's keys and values, or None before its first step


class Transformer(Tunable):
    def __init__(
        self,
        base: Path,
        lora_rank: int | None,
        dropout: bool,
        controls: bool,
        plain_controls: bool = False,
    ) -> None:
        super().__init__(base, lora_rank=lora_rank, dropout=dropout, controls=controls)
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
        return as_step(result.logits[:, 0]), state._replace(cache=result[self._cache_name])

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
        return as_step(features[packed.rows, packed.steps]), packed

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
        source, _ = self.pieces.encode(PROBE)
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

    @torch.no_grad()
    def _add_controls(self) -> None:
        encoder = self.network.get_encoder()
        encoder.set_input_embeddings(WithControls(encoder.get_input_embeddings()))
