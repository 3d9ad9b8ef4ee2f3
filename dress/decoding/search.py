"""Greedy or beam search, as the settings say. K is the beam's size."""

from collections.abc import Sequence
from functools import partial
from itertools import count

import torch

from dress.config.training import Decode
from dress.data.vocabulary import EOS
from dress.decoding.greedy import BATCH_SIZE, Hypothesis, greedy_search, in_batches, length_limits
from dress.decoding.ranking import best_words
from dress.decoding.shortlist import Shortlist
from dress.models.batch import Ids
from dress.models.policy import Policy


def search(
    policy: Policy,
    sources: Sequence[Ids],
    settings: Decode,
    batch_size: int = BATCH_SIZE,
    in_target: Sequence[int] = (),
    threads: int = 1,
) -> list[Hypothesis]:
    """An LSTM gives `in_target`, for its shortlist."""
    method = partial(greedy_search, max_length_ratio=settings.max_length_ratio)
    if settings.beam_size > 1:
        options = settings.model_dump(include={"beam_size", "max_length_ratio", "length_penalty"})
        method = partial(beam_search, **options)
    if settings.shortlist:
        method = partial(Shortlist(settings.shortlist, in_target).search, method)
    size = max(1, batch_size // settings.beam_size)
    return in_batches(partial(method, policy), sources, size, threads)


@torch.inference_mode()
def beam_search(
    policy: Policy,
    sources: Sequence[Ids],
    beam_size: int,
    max_length_ratio: float = 1.5,
    length_penalty: float = 0.0,
) -> list[Hypothesis]:
    """A sentence is done once its likeliest candidate ends, since no other can then overtake it.

    Its ended candidates are ranked by log-probability over length to the power `length_penalty`.
    """
    previous, state = policy.encode(sources)
    device = previous.device
    limits = previous.new_tensor(length_limits(sources, max_length_ratio))  # (B,)
    sentences = torch.arange(len(sources), device=device)  # those still going
    scores = torch.zeros(len(sources), 1, device=device)  # (B, K); K is 1 at the first step
    words = previous.new_empty(len(sources), 0)  # (B·K, T)
    attention = None  # (B·K, T, S)
    best: dict[int, tuple[float, Hypothesis]] = {}

    for position in count():
        step, state = policy.step(previous, state)
        latest = step.attention[:, None]
        attention = latest if attention is None else torch.cat([attention, latest], 1)
        log_probabilities = policy.scores(step.features)  # (B·K, V)
        torch.log_softmax(log_probabilities, -1, out=log_probabilities)

        # Of each candidate's K + 1 best next words, at least K are not EOS.
        gains, choices = best_words(log_probabilities, beam_size + 1)
        at_limit = (limits[sentences] == position).repeat_interleave(scores.size(1))[:, None]
        forced = torch.full_like(gains, -torch.inf)
        forced[:, 0] = log_probabilities[:, EOS]
        gains, choices = torch.where(at_limit, forced, gains), choices.masked_fill(at_limit, EOS)

        totals = (scores.reshape(-1, 1) + gains).view(len(sentences), -1)
        totals, places = totals.sort(descending=True, stable=True)  # (B, K·(K + 1))
        parents = places // gains.size(1)
        parents += torch.arange(len(sentences), device=device)[:, None] * scores.size(1)
        choices = choices.view(len(sentences), -1).gather(1, places)

        ended = choices == EOS
        for row, rank in ended[:, :beam_size].nonzero().tolist():
            sentence, parent = int(sentences[row]), parents[row, rank]
            score = float(totals[row, rank]) / (position + 1) ** length_penalty
            if sentence not in best or score > best[sentence][0]:
                best[sentence] = score, Hypothesis(words[parent].tolist(), attention[parent].cpu())

        going = (~ended[:, 0]).nonzero()[:, 0]
        if len(going) == 0:
            break
        open_totals = totals.masked_fill(ended, -torch.inf)[going]
        scores, kept = open_totals.sort(descending=True, stable=True)
        scores, kept = scores[:, :beam_size], kept[:, :beam_size]  # (B, K)
        rows = parents[going].gather(1, kept).flatten()  # (B·K,)
        previous = choices[going].gather(1, kept).flatten()
        words = torch.cat([words[rows], previous[:, None]], 1)
        sentences, attention, state = sentences[going], attention[rows], policy.reorder(state, rows)
    return [best[sentence][1] for sentence in range(len(sources))]
