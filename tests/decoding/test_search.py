from functools import partial
from itertools import product

import pytest
import torch
from torch.testing import assert_close

from dress.data.vocabulary import EOS
from dress.decoding.greedy import greedy_search, in_batches
from dress.decoding.mixture import Mixture
from dress.decoding.sampling import draw
from dress.decoding.search import beam_search
from tests import networks
from tests.networks import plain_decode, plain_log_probability, plain_read, plain_softmax

SOURCES = networks.sentences(12)


def policy(seed, **options):
    """One that ends some sentences early and runs into the limit on others."""
    model = networks.policy(seed, **options)
    with torch.no_grad():
        for parameter in model.parameters():
            parameter *= 2
        model.output.bias[:] = 0
    return model


def words(hypotheses):
    return [hypothesis.words for hypothesis in hypotheses]


def plain_greedy(model, source):
    found = []
    while len(found) <= 1.5 * (len(source) + 1):
        best = int(plain_decode(model, source, [*found, EOS])[-1][0].argmax())
        if best == EOS:
            break
        found.append(best)
    return found


def test_batched_greedy_equals_plain_greedy_one_by_one():
    at_limit = set()
    for model in map(policy, range(4)):
        for source, found in zip(SOURCES, greedy_search(model, SOURCES), strict=True):
            assert found.words == plain_greedy(model, source)
            attention = [alpha for _, alpha in plain_decode(model, source, [*found.words, EOS])]
            assert_close(found.attention[:, : len(source) + 1], torch.stack(attention))
            at_limit.add(len(found.words) > 1.5 * (len(source) + 1))
    assert at_limit == {True, False}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("length_penalty", [0, 1])
def test_a_beam_of_one_is_greedy(seed, length_penalty):
    beams = beam_search(policy(seed), SOURCES, 1, length_penalty=length_penalty)
    for beam, greedy in zip(beams, greedy_search(policy(seed), SOURCES), strict=True):
        assert beam.words == greedy.words
        assert_close(beam.attention, greedy.attention)


@pytest.mark.parametrize("seed", range(6))
def test_a_wide_beam_finds_the_likeliest_output(seed):
    model, sources = policy(seed, words=5), [[3], [7], [9]]  # a limit of 3 words
    outputs = [list(one) for length in range(4) for one in product([2, 3, 4], repeat=length)]
    with torch.no_grad():
        model.output.bias[EOS] = -2
        best = [
            max(outputs, key=lambda one: plain_log_probability(model, source, [*one, EOS]))
            for source in sources
        ]
    assert words(beam_search(model, sources, 40, max_length_ratio=1)) == best


@pytest.mark.parametrize("search", [greedy_search, partial(beam_search, beam_size=3)])
@pytest.mark.parametrize("batch_size", [1, 5])
def test_batch_size_and_order_change_no_output(search, batch_size):
    mixture = Mixture(policy(1), networks.lexical(), 0.4, "linear")
    batched = in_batches(partial(search, mixture), SOURCES[::-1], batch_size)
    assert words(batched)[::-1] == words(search(mixture, SOURCES))


@pytest.mark.parametrize("mix", ["linear", "log"])
def test_eta_zero_is_dress_exactly_and_a_large_eta_is_not(mix):
    alone = words(greedy_search(policy(1), SOURCES))
    assert words(greedy_search(Mixture(policy(1), networks.lexical(), 0.0, mix), SOURCES)) == alone
    assert words(greedy_search(Mixture(policy(1), networks.lexical(), 0.9, mix), SOURCES)) != alone


@pytest.mark.parametrize("mix", ["linear", "log"])
@pytest.mark.parametrize("eta", [0.1, 1.0])
@pytest.mark.parametrize("first_step", [True, False])
def test_mixture_equals_equation_13(mix, eta, first_step):
    model, lexical, source = policy(1), networks.lexical(first_step=first_step), SOURCES[0]
    states, _ = plain_read(lexical.encoder, [EOS, *source[::-1]])
    mixture = Mixture(model, lexical, eta, mix)
    previous, state = mixture.encode([source])
    for position, (p_rl, alpha) in enumerate(plain_decode(model, source, [4, 4, 4])):
        p_ls = plain_softmax(lexical.output, alpha @ states)
        share = eta if first_step or position else 0
        expected = (1 - share) * p_rl + share * p_ls
        if mix == "log":
            expected = p_rl ** (1 - share) * p_ls**share
            expected = expected / expected.sum()
        step, state = mixture.step(previous, state)
        assert_close(mixture.scores(step.features).softmax(1)[0], expected)
        previous = torch.tensor([4])


def test_words_are_drawn_as_often_as_they_are_likely():
    torch.manual_seed(0)
    probabilities = torch.tensor([0.0, 0.5, 0.0, 0.3, 0.2, 0.0])
    shares = draw(probabilities.log().expand(40_000, -1)).bincount(minlength=6) / 40_000
    assert_close(shares, probabilities, atol=0.01, rtol=0)
    assert not shares[probabilities == 0].any()
