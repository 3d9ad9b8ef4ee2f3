"""A system's outputs for a held-out split, spelled as each variant scores them."""

from collections import Counter
from collections.abc import Sequence

from dress.config.controls import Values
from dress.data.entities import Anonymized
from dress.data.forms import read_scoring, spell
from dress.data.sentences import iter_sentences, read_entities
from dress.decoding.greedy import Hypothesis
from dress.inference.bundle import Bundle
from dress.inference.simplifier import Simplifier, open_bundle
from dress.models.device import choose_device
from dress.provenance.job import Job
from dress.text.tokens import detokenize, tokenize


class SplitDecoder:
    """With the guard, outputs are what `dress simplify` prints. Without, they are the model's."""

    def __init__(self, job: Job) -> None:
        device = choose_device(job.device, job.threads)
        self.bundle = open_bundle(job.inputs["model"], device, job.inputs.get("base"))
        self.guard = job.settings.get("guard", False)
        self.sets = read_scoring(job.inputs["split"])
        plain = [scoring.source for scoring in self.sets.values() if scoring.form == "plain"]
        tokenized = iter_sentences(job.inputs["split"] / "source.txt")
        self.texts = plain[0] if plain else [detokenize(tokens) for tokens in tokenized]

        self.sources: list[Anonymized] = []
        if folder := job.inputs.get("anonymized"):
            sentences = iter_sentences(folder / "source.txt")
            self.sources = list(map(Anonymized, sentences, read_entities(folder)))
        self.found: list[Hypothesis] = []  # for the last `sources` that were decoded
        self.repairs: Counter[str] = Counter()

    def outputs(self, lines: Sequence[int], controls: Values | None) -> dict[str, list[str]]:
        """By variant."""
        if self.sources and isinstance(self.bundle, Bundle):
            tokens = self._from_anonymized(self.bundle, [self.sources[i] for i in lines], controls)
            texts = [detokenize(words) for words in tokens]
        else:
            texts = self._from_text([self.texts[line] for line in lines], controls)
            tokens = [tokenize(text) for text in texts]
        return {
            variant: texts if form == "plain" else [spell(words, form) for words in tokens]
            for variant, (form, _, _) in self.sets.items()
        }

    def _from_anonymized(
        self, bundle: Bundle, sources: list[Anonymized], controls: Values | None
    ) -> list[list[str]]:
        self.found = bundle.search([source.tokens for source in sources], controls)
        pairs = zip(self.found, sources, strict=True)
        return [bundle.finish(hypothesis, source, self.repairs) for hypothesis, source in pairs]

    def _from_text(self, texts: list[str], controls: Values | None) -> list[str]:
        if not self.guard:
            return self.bundle.rewrite(texts, controls)
        lines = Simplifier(self.bundle).pieces(texts, controls=controls)
        return ["".join(piece.output for piece in line) for line in lines]
