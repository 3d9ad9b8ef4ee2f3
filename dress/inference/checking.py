"""The check at use: of a sentence's rewrites, the first that the guard and a judge pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dress.config.controls import Values
from dress.data.controls import at_strength
from dress.extensions import Judge
from dress.inference.description import Rewriter
from dress.inference.framing import Frame, frame
from dress.inference.guard import Terms, damage, objection
from dress.metrics.judged import zero_if_too_long
from dress.text.tokens import tokenize


@dataclass(frozen=True)
class Outcome:
    """What became of a sentence."""

    source: str
    output: str
    kept: str | None = None  # why the model's version was not taken
    retried: str | None = None  # why its first version gave way to this one
    meaning: float | None = None  # the judge's score of the output, if it read that


@dataclass(frozen=True)
class Check:
    """The order of the tries decides and not the highest score, which a copy would always have."""

    bundle: Rewriter
    judge: Judge | None
    guard: bool
    terms: Terms = field(default_factory=dict)

    def rewrite(self, sources: Sequence[str], controls: Values | None) -> list[Outcome]:
        first, *others = self._tries(controls)
        outcomes = self._attempt(sources, first)
        for values in others:
            if not (places := [place for place, each in enumerate(outcomes) if each.kept]):
                break
            again = self._attempt([sources[place] for place in places], values)
            for place, outcome in zip(places, again, strict=True):
                if outcome.output != outcome.source:
                    outcomes[place] = replace(outcome, retried=outcomes[place].kept)
        return outcomes

    def _tries(self, controls: Values | None) -> list[Values | None]:
        """As asked, then lighter, then also unsplit. The guard alone asks for no second try."""
        if not ((self.judge or self.terms) and controls):
            return [controls]
        lighter = at_strength(controls, "light")
        return list(dict.fromkeys([controls, lighter, lighter.model_copy(update={"sentences": 1})]))

    def _attempt(self, sources: Sequence[str], controls: Values | None) -> list[Outcome]:
        frames = [frame(source) for source in sources]
        texts = [each.text for each in frames]
        outputs = self.bundle.rewrite(texts, controls)
        outcomes = [self._guarded(*each) for each in zip(sources, frames, outputs, strict=True)]
        changed = [place for place, each in enumerate(outcomes) if each.output != each.source]
        if self.judge and changed:
            sides = ([side[place] for place in changed] for side in (texts, outputs))
            for place, score in zip(changed, zero_if_too_long(self.judge, *sides), strict=True):
                source = sources[place]
                if score < self.bundle.description.doubt:
                    outcomes[place] = Outcome(source, source, "the judge doubts its meaning")
                else:
                    outcomes[place] = replace(outcomes[place], meaning=score)
        return outcomes

    def _guarded(self, source: str, framed: Frame, rewrite: str) -> Outcome:
        before, after = tokenize(framed.text), tokenize(rewrite)
        if before == after:
            return Outcome(source, source)
        output = framed.around(rewrite)
        reason = objection(before, after, self.guard, is_judged=bool(self.judge))
        reason = reason or damage(source, output, self.terms)
        return Outcome(source, source if reason else output, reason)
