"""Loading a judge, and asking it where no one line may stop the work."""

import logging
from collections.abc import Sequence
from functools import partial

from dress.config.extensions import Extension
from dress.errors import TooLong, UserError, suggest
from dress.extension_loader import fault, load, numbers
from dress.extensions import OURS, Files, Judge, ours

log = logging.getLogger(__name__)


def judge_called(name: str) -> Extension:
    """Where there is no config: ours by its name, or a user's as 'file.py:name'."""
    if ":" in name:
        return Extension(kind="judge", name=name.rpartition(":")[2], use=name, own=True)
    if name not in OURS["judge"]:
        hint = suggest(name, OURS["judge"])
        raise UserError(f"No judge is called '{name}'. {hint} Give yours as file.py:name.")
    return ours("judge", name)


def load_judge(extension: Extension, inputs: Files, device: str) -> Judge:
    judge = load(extension, inputs, device)
    return partial(checked_scores, extension, judge) if extension.own else judge


def checked_scores(
    extension: Extension, judge: Judge, sources: Sequence[str], outputs: Sequence[str]
) -> list[float]:
    scores = numbers(extension, judge, list(sources), list(outputs))
    for score in (score for score in scores if not 0 <= score <= 1):
        raise fault(extension, f"returned {score:g}, not a number from 0 to 1")
    return scores


def zero_if_too_long(judge: Judge, sources: Sequence[str], outputs: Sequence[str]) -> list[float]:
    """What a judge cannot read earns no reward and passes no filter. A warning names it."""
    try:
        return list(judge(sources, outputs))
    except TooLong as error:
        long, first = set(error.places), sources[error.places[0]]
        message = "Too long for the judge, so scored 0: %d of %d pairs, the first from '%.60s'."
        log.warning(message, len(long), len(sources), first)
    rest = [place for place in range(len(sources)) if place not in long]
    scores = iter(judge([sources[place] for place in rest], [outputs[place] for place in rest]))
    return [0.0 if place in long else next(scores) for place in range(len(sources))]
