"""An entailment model from Hugging Face, tuned with LoRA to tell sound rewrites from false ones."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from dress.data.marks import SHARED, Encoded, mark_changes
from dress.data.pretrained import load_pretrained
from dress.errors import UserError
from dress.models.deberta import attend_near
from dress.models.precision import Autocasting
from dress.models.stored import load_learned, naming_damage


class Entailment(Autocasting):
    def __init__(self, base: Path, lora_rank: int, bar: float = 0.0) -> None:
        """`bar` is taken off the log-odds, which moves where a score of 0.5 lies."""
        from peft import LoraConfig, inject_adapter_in_model

        super().__init__(lora_rank=lora_rank, bar=bar)
        self.tokenizer, self.network, self.max_pieces = load_pretrained(
            base, "AutoModelForSequenceClassification", "cpu", split_words=False
        )
        labels = [label.lower() for _, label in sorted(self.network.config.id2label.items())]
        if "entailment" not in labels or len(labels) < 2:
            raise UserError(f"{base} cannot be a judge: its labels are {labels}, not entailment's.")
        self.entailed = labels.index("entailment")
        self.others = [place for place in range(len(labels)) if place != self.entailed]

        attend_near(self.network)
        self.network.float().requires_grad_(False)
        linear = [name for name, one in self.network.named_modules() if isinstance(one, nn.Linear)]
        config = LoraConfig(r=lora_rank, lora_alpha=2 * lora_rank, target_modules=linear)
        inject_adapter_in_model(config, self.network)
        # The marks point at what changed, which a few thousand examples are too few to teach.
        self.marks = nn.Embedding(3, self.network.get_input_embeddings().embedding_dim, SHARED)
        nn.init.zeros_(self.marks.weight)

    @classmethod
    def load_over(cls, base: Path, folder: Path, device: str) -> Self:
        with naming_damage(folder):
            judge = cls(base, **json.loads((folder / "model.json").read_bytes())["sizes"])
            load_learned(judge, load_file(folder / "model.safetensors"))
        for layer in judge.network.modules():
            if hasattr(layer, "lora_A"):
                layer.merge()
        return judge.to(device).eval()

    def train(self, mode: bool = True) -> Self:
        """Always without dropout, which costs more time on a CPU than so short a training gains."""
        return super().train(False)

    @torch.no_grad()
    def shrink(self, share: float) -> None:
        """Go back part of the way to the base, which keeps more of what that knew of other text."""
        for name, weight in self.named_parameters():
            if "lora_B" in name or weight is self.marks.weight:
                weight.mul_(share)

    def encode(self, source: str, output: str) -> Encoded:
        """Of two texts that `plain_lower_case` has spelled."""
        pair = self.tokenizer(source, output)
        return mark_changes(pair["input_ids"], pair.sequence_ids())

    def batch(self, pairs: Sequence[Encoded]) -> list[Tensor]:
        """The arguments of `forward`."""
        rows = [torch.tensor([ids, marks, [1] * len(ids)]).T for ids, marks in pairs]
        return list(pad_sequence(rows, batch_first=True).to(self.device).unbind(-1))

    def forward(self, ids: Tensor, marks: Tensor, mask: Tensor) -> Tensor:
        """The log-odds that each output is sound: (B,), from three of (B, S + T)."""
        embedded = self.network.get_input_embeddings()(ids) + self.marks(marks)  # (B, S + T, H)
        with self.autocast():
            output = self.network(inputs_embeds=embedded, attention_mask=mask)
        logits = output.logits.float()  # (B, labels)
        odds = logits[:, self.entailed] - logits[:, self.others].logsumexp(-1)
        return odds / 2 - 1.5 - self.sizes["bar"]  # untuned, it is too sure and too lenient
