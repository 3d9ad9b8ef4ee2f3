"""Relevance and fluency as pretrained models judge them, in place of those trained here."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from dress.data.alignment.embeddings import Embedder
from dress.data.pretrained import load_pretrained
from dress.models.batch import pad, to_device
from dress.rewards.reward import Rewrite, zero_if_empty
from dress.text.tokens import detokenize


class EmbeddingRelevance:
    """The cosine of two sentence embeddings."""

    def __init__(self, folder: Path, device: torch.device) -> None:
        self.embedder = Embedder(folder, device.type)

    def __call__(self, rewrites: Sequence[Rewrite]) -> Tensor:
        texts = [detokenize(words) for one in rewrites for words in (one.source, one.output)]
        places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        vectors = torch.from_numpy(self.embedder.embed(list(places)))[[places[t] for t in texts]]
        return zero_if_empty((vectors[::2] * vectors[1::2]).sum(1), rewrites)


class PretrainedFluency:
    """A causal language model's probability per piece. Its texts do not end with a sentence."""

    def __init__(self, folder: Path, device: torch.device) -> None:
        self.tokenizer, self.model, self.max_pieces = load_pretrained(
            folder, "AutoModelForCausalLM", device.type, split_words=False
        )
        start = self.tokenizer.bos_token_id
        self.start = self.tokenizer.eos_token_id if start is None else start

    def __call__(self, rewrites: Sequence[Rewrite]) -> Tensor:
        texts = [detokenize(one.output) or "." for one in rewrites]
        pieces = self.tokenizer(texts, add_special_tokens=False)["input_ids"]
        device = self.model.device
        ids, lengths = pad([[self.start, *each][: self.max_pieces] for each in pieces], device)
        # Padding comes last, so a causal model's real positions never see it.
        scores = self.model(input_ids=ids[:, :-1], use_cache=False).logits.float()  # (B, T, V)
        chosen = scores.gather(2, ids[:, 1:, None])[..., 0] - scores.logsumexp(2)  # (B, T)
        is_real = to_device(torch.arange(1, ids.size(1)) < lengths[:, None], device)
        return zero_if_empty(((chosen * is_real).sum(1) / is_real.sum(1)).exp(), rewrites)
