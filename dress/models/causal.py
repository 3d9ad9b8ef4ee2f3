"""A decoder-only model from Hugging Face as a policy. It reads a prompt, and goes on from it."""

import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from dress.data.pretrained import load_pretrained
from dress.data.prompts import Prompted
from dress.data.vocabulary import PAD
from dress.errors import UserError
from dress.models.batch import Ids, Packed, Padded, pack, pad, pad_targets, to_device
from dress.models.control_vectors import WithControls
from dress.models.output import OutputLayer
from dress.models.policy import Step
from dress.models.tunable import PROBE, Tunable, as_step


class State(NamedTuple):
    is_read: Tensor  # (B, P) for each place in the cache; false on padding
    cache: Any  # keys and values


class Causal(Tunable):
    def __init__(
        self, base: Path, lora_rank: int | None, dropout: bool, controls: bool, prompt: str
    ) -> None:
        super().__init__(
            base, lora_rank=lora_rank, dropout=dropout, controls=controls, prompt=prompt
        )
        tokenizer, self.network, self.max_pieces = load_pretrained(
            base, "AutoModelForCausalLM", "cpu", split_words=False
        )
        self.network.float()
        arguments = inspect.signature(self.network.forward).parameters
        self._cache_name = "cache" if "cache" in arguments else "past_key_values"
        if self._cache_name not in arguments:
            raise UserError(f"{base} cannot be a policy: it keeps no keys and values.")
        if tokenizer.eos_token_id is None:
            raise UserError(f"{base} lacks a token for a text's end.")
        self._takes_positions = "position_ids" in arguments  # others read them off the mask
        head = self.network.get_output_embeddings()
        self.pieces = Prompted(tokenizer, head.out_features, prompt)
        self.summary_size, self._words = head.in_features, self._embedding.num_embeddings
        self.register_buffer("theirs", torch.tensor(self.pieces.theirs), persistent=False)

        self._take_over_output(head, base)
        if lora_rank:
            self._add_adapters(lora_rank)
        if controls:
            self.network.set_input_embeddings(WithControls(self._embedding))

    def encode(self, sources: Sequence[Ids]) -> tuple[Tensor, State]:
        """Padded on the left, so that all prompts end together. Their last piece is still due."""
        backwards, lengths = pad([self._prompt(each)[::-1] for each in sources], self.device)
        is_real = to_device(torch.arange(backwards.size(1)) < lengths[:, None], self.device)
        ids, is_read = backwards.flip(1), is_real.flip(1)[:, :-1]  # (B, P + 1) and (B, P)
        return ids[:, -1], self._read(ids[:, :-1], State(is_read, None))[1]

    def step(self, previous: Tensor, state: State) -> tuple[Step, State]:
        is_read = nn.functional.pad(state.is_read, (0, 1), value=True)
        features, state = self._read(previous[:, None], State(is_read, state.cache))
        return as_step(features[:, 0]), state

    def reorder(self, state: State, rows: Tensor) -> State:
        """The cache changes in place, so the old state must not be used again."""
        state.cache.reorder_cache(rows)
        return State(state.is_read[rows], state.cache)

    def forward(self, sources: Sequence[Ids], target: Padded) -> tuple[Step, Packed]:
        """Padded on the right, where no real piece looks. Only the outputs' steps come back."""
        prompts = [self._prompt(each) for each in sources]
        outputs = zip(target.ids.tolist(), target.lengths.tolist(), strict=True)
        rows = [[*p, *ids[: size - 1]] for p, (ids, size) in zip(prompts, outputs, strict=True)]
        ids, packed = pad(rows, self.device).ids, pack(target)  # (B, P + T)
        with self.autocast():
            features = self.network(input_ids=self._their_ids(ids), use_cache=False).logits
        firsts = ids.new_tensor([len(prompt) - 1 for prompt in prompts])  # (B,)
        return as_step(features[packed.rows, firsts[packed.rows] + packed.steps]), packed

    def length(self, pair: tuple[Ids, Ids]) -> int:
        return len(pair[0]) + len(pair[1])

    @property
    def _embedding(self) -> nn.Embedding:
        return self.network.get_input_embeddings()

    def _prompt(self, source: Ids) -> list[int]:
        return [*self.pieces.before, *source, *self.pieces.after]

    def _read(self, ids: Tensor, state: State) -> tuple[Tensor, State]:
        """`ids` (B, n) are the state's last n places. Padding takes no position."""
        positions = (state.is_read.cumsum(1) - 1).clamp(min=0)[:, -ids.size(1) :]  # (B, n)
        with self.autocast():
            result = self.network(
                input_ids=self._their_ids(ids),
                attention_mask=state.is_read.long(),
                use_cache=True,
                **{self._cache_name: state.cache},
                **({"position_ids": positions} if self._takes_positions else {}),
            )
        return result.logits, state._replace(cache=result[self._cache_name])

    def _their_ids(self, ids: Tensor) -> Tensor:
        """Control tokens follow the words, of which we have one more."""
        size = len(self.theirs)
        controls = ids - size + self._words
        return torch.where(ids < size, self.theirs[ids.clamp(max=size - 1)], controls)

    @torch.no_grad()
    def _take_over_output(self, head: nn.Linear, base: Path) -> None:
        """The network's "logits" become the features, and our layer makes the scores from them."""
        source = self.pieces.encode(PROBE)
        ids = self.theirs[None, self._prompt(source)]
        expected = self.network(input_ids=ids).logits[0, -1:, self.theirs]  # (1, V)

        self.output = OutputLayer(head.in_features, len(self.theirs), device="meta")
        if cap := getattr(self.network.config, "final_logit_softcapping", None):
            self.output = CappedOutput(head.in_features, len(self.theirs), cap)
            self.network.config.final_logit_softcapping = None
        bias = torch.zeros(head.out_features) if head.bias is None else head.bias
        self.output.weight = nn.Parameter(head.weight[self.theirs])
        self.output.bias = nn.Parameter(bias[self.theirs])
        self.network.set_output_embeddings(nn.Identity())

        whole, _ = self([source], pad_targets([[]], self.device))
        padded, _ = self.step(*self.encode([source, source * 2]))
        for step, problem in (
            (whole, "its scores are not a linear layer's"),
            (padded, "padding changes its scores"),
        ):
            if not torch.allclose(self.output(step.features[:1]), expected, atol=1e-2, rtol=1e-3):
                raise UserError(f"{base} cannot be a policy: {problem}.")


class CappedOutput(OutputLayer):
    """Gemma 2 squashes its scores, for which the fused loss has no place."""

    def __init__(self, width: int, words: int, cap: float) -> None:
        super().__init__(width, words, device="meta")
        self.cap = cap

    def forward(self, features: Tensor) -> Tensor:
        return (super().forward(features) / self.cap).tanh() * self.cap

    def scores(self, features: Tensor) -> Tensor:
        never = torch.tensor([PAD], device=features.device)
        return self(features).index_fill(1, never, -torch.inf)

    def loss(self, features: Tensor, words: Tensor, weights: Tensor | None = None) -> Tensor:
        surprisals = nn.functional.cross_entropy(self.scores(features), words, reduction="none")
        return surprisals.sum() if weights is None else surprisals @ weights.detach()
