"""A judge as a reward."""

from collections.abc import Sequence

from dress.extensions import Judge, Rewrite
from dress.metrics.judged import zero_if_too_long
from dress.rewards.empty import zero_if_empty
from dress.text.tokens import detokenize


class JudgedReward:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge

    def __call__(self, rewrites: Sequence[Rewrite]) -> list[float]:
        sources = [detokenize(one.source) for one in rewrites]
        outputs = [detokenize(one.output) for one in rewrites]
        return zero_if_empty(zero_if_too_long(self.judge, sources, outputs), rewrites)
