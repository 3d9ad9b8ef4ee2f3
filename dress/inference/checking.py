"""The check at use: of a sentence's rewrites, the first that the guard and a judge pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from dress.config.controls import Values
from dress.data.controls import at_strength
from dress.extensions import Judge
from dress.inference.description import Rewriter
from dress.inference.framing import Frame, frame
from dress.inference.guard import Terms, damage, objection
from dress.inference.plain_words import PlainWords
from dress.metrics.judged import zero_if_too_long
from dress.text.tokens import tokenize

_DOUBT_OF_LIST = 0.5  # its swaps are seldom wrong


@dataclass(frozen=True)
class Outcome:
    """What became of a sentence."""

    source: str
    output: str
    kept: str | None = None  # why the model's version was not taken
    retried: str | None = None  # why its first version gave way to this one
    meaning: float | None = None  # the judge's score of the output, if it read that


class _Sentence(NamedTuple):
    source: str
    framed: Frame
    plain: str  # what the model reads: the framed text, with the list's words swapped in


@dataclass(frozen=True)
class Check:
    """The order of the tries decides and not the highest score, which a copy would always have."""

    bundle: Rewriter
    judge: Judge | None
    guard: bool
    terms: Terms = field(default_factory=dict)
    plain_words: PlainWords | None = None

    def rewrite(self, sources: Sequence[str], controls: Values | None) -> list[Outcome]:
        sentences = [self._sentence(source) for source in sources]
        first, *others = self._tries(controls)
        outcomes = self._checked(sentences, first([each.plain for each in sentences]))
        for attempt in others:
            if not (places := [place for place, each in enumerate(outcomes) if each.kept]):
                break
            refused = [sentences[place] for place in places]
            again = self._checked(refused, attempt([each.plain for each in refused]))
            for place, outcome in zip(places, again, strict=True):
                if outcome.output != outcome.source:
                    outcomes[place] = replace(outcome, retried=outcomes[place].kept)
        return outcomes

    def _sentence(self, source: str) -> _Sentence:
        framed, words = frame(source), self.plain_words
        plain = words.swap(framed.text, self.terms.values()) if words else framed.text
        return _Sentence(source, framed, plain)

    def _tries(self, controls: Values | None) -> list[Callable[[list[str]], list[str]]]:
        """As asked, lighter, lighter and unsplit, and last the list's words without the model."""
        values = [controls]
        if (self.judge or self.terms) and controls:  # the guard alone asks for no second try
            lighter = at_strength(controls, "light")
            values += [lighter, lighter.model_copy(update={"sentences": 1})]
        return [*(partial(self._by_model, each) for each in dict.fromkeys(values)), list]

    def _by_model(self, controls: Values | None, texts: list[str]) -> list[str]:
        return self.bundle.rewrite(texts, controls)

    def _checked(self, sentences: list[_Sentence], rewrites: list[str]) -> list[Outcome]:
        outcomes = [self._guarded(*each) for each in zip(sentences, rewrites, strict=True)]
        changed = [place for place, each in enumerate(outcomes) if each.output != each.source]
        if not (self.judge and changed):
            return outcomes
        befores, bars = zip(
            *(self._basis(sentences[at], rewrites[at]) for at in changed), strict=True
        )
        scores = zero_if_too_long(self.judge, [*befores], [rewrites[at] for at in changed])
        for place, score, bar in zip(changed, scores, bars, strict=True):
            source = sentences[place].source
            doubted = Outcome(source, source, "the judge doubts its meaning")
            outcomes[place] = doubted if score < bar else replace(outcomes[place], meaning=score)
        return outcomes

    def _basis(self, sentence: _Sentence, rewrite: str) -> tuple[str, float]:
        """What the judge compares a rewrite with, and its bar.

        Sound swaps lower a score too, so the model answers only for its own changes.
        """
        doubt = self.bundle.description.doubt
        if tokenize(rewrite) == tokenize(sentence.plain):
            return sentence.framed.text, min(doubt, _DOUBT_OF_LIST)
        return sentence.plain, doubt

    def _guarded(self, sentence: _Sentence, rewrite: str) -> Outcome:
        source, framed, plain = sentence
        after = tokenize(rewrite)
        if after == tokenize(framed.text):
            return Outcome(source, source)
        output = framed.around(rewrite)
        # The guard's rules are for the model's changes, and would take the list's "TV" for a name.
        reason = objection(tokenize(plain), after, self.guard, is_judged=bool(self.judge))
        reason = reason or damage(source, output, self.terms)
        return Outcome(source, source if reason else output, reason)
