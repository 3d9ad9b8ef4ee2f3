"""Relevance and fluency as pretrained models judge them, in place of those trained here."""

from collections.abc import Sequence

from dress.data.pretrained import load_pretrained
from dress.extensions import Files, Planner, Rewrite
from dress.provenance.recipe import Input
from dress.rewards.empty import zero_if_empty
from dress.text.tokens import detokenize


class EmbeddingRelevance:
    """The cosine of two sentence embeddings."""

    def inputs(self, planner: Planner) -> dict[str, Input]:
        model = planner.settings.reward.relevance_model or ""
        return {"relevance_model": planner.pretrained(model, "reward.relevance_model")}

    def load(self, files: Files, device: str) -> None:
        from dress.data.alignment.embeddings import Embedder

        self.embedder = Embedder(files["relevance_model"], device)

    def __call__(self, rewrites: Sequence[Rewrite]) -> list[float]:
        import torch

        texts = [detokenize(words) for one in rewrites for words in (one.source, one.output)]
        places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        vectors = torch.from_numpy(self.embedder.embed(list(places)))[[places[t] for t in texts]]
        return zero_if_empty((vectors[::2] * vectors[1::2]).sum(1).tolist(), rewrites)


class PretrainedFluency:
    """A causal language model's probability per piece. Its texts do not end with a sentence."""

    def inputs(self, planner: Planner) -> dict[str, Input]:
        model = planner.settings.reward.fluency_model or ""
        return {"fluency_model": planner.pretrained(model, "reward.fluency_model")}

    def load(self, files: Files, device: str) -> None:
        self.tokenizer, self.model, self.max_pieces = load_pretrained(
            files["fluency_model"], "AutoModelForCausalLM", device, split_words=False
        )
        start = self.tokenizer.bos_token_id
        self.start = self.tokenizer.eos_token_id if start is None else start

    def __call__(self, rewrites: Sequence[Rewrite]) -> list[float]:
        import torch

        from dress.models.batch import pad, to_device

        texts = [detokenize(one.output) or "." for one in rewrites]
        pieces = self.tokenizer(texts, add_special_tokens=False)["input_ids"]
        device = self.model.device
        ids, lengths = pad([[self.start, *each][: self.max_pieces] for each in pieces], device)
        # Padding comes last, so a causal model's real positions never see it.
        scores = self.model(input_ids=ids[:, :-1], use_cache=False).logits.float()  # (B, T, V)
        chosen = scores.gather(2, ids[:, 1:, None])[..., 0] - scores.logsumexp(2)  # (B, T)
        is_real = to_device(torch.arange(1, ids.size(1)) < lengths[:, None], device)
        return zero_if_empty(((chosen * is_real).sum(1) / is_real.sum(1)).exp().tolist(), rewrites)
