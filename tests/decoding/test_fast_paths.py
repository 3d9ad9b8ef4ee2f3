"""The quicker ways to search, against the plain ones."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from dress.config.training import Decode
from dress.decoding.mixture import Mixture
from dress.decoding.ranking import best_word, best_words
from dress.decoding.search import search
from dress.models import products
from dress.models.attention import Attention
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.graph import Graph, to_bytes
from dress.models.in_bytes import BytePolicy
from tests import networks
from tests.networks import WORDS, gradient, sentences

IN_TARGET = [0, 1, 2, *range(WORDS - 1, 2, -1)]


@given(st.integers(1, 2000), st.integers(1, 6), st.integers(0, 99))
def test_the_best_words_are_those_of_a_full_sort(size, count, seed):
    scores = torch.randn(3, size, generator=torch.Generator().manual_seed(seed))
    scores[0, -1], scores[1, :count] = 9, scores[1, :count] + 5
    assert_close(best_words(scores, count), tuple(scores.topk(min(count, size))))
    assert best_word(scores).tolist() == scores.argmax(1).tolist()


@pytest.mark.parametrize("beam_size", [1, 3])
@pytest.mark.parametrize("is_mixed", [False, True])
def test_a_shortlist_is_a_search_with_all_other_words_barred(beam_size, is_mixed):
    def model(allowed=range(WORDS)):
        policy, lexical = networks.policy(seed=2), networks.lexical()
        for layer in (policy.output, lexical.output):
            layer.bias.data[1] = -2  # so that outputs do not end at once
            layer.bias.data[[word for word in range(WORDS) if word not in allowed]] = -torch.inf
        return Mixture(policy, lexical, 0.3, "linear") if is_mixed else policy

    def words(policy, sources, **settings):
        found = search(
            policy, sources, Decode(beam_size=beam_size, **settings), in_target=IN_TARGET
        )
        return [each.words for each in found]

    sources = sentences(12, longest=4)
    barred = [
        words(model({*range(5), *(IN_TARGET[word] for word in source)}), [source])[0]
        for source in sources
    ]
    assert words(model(), sources, shortlist=2) == barred != words(model(), sources)


def test_a_product_in_bytes_is_close_even_at_its_bound():
    torch.manual_seed(0)
    weight, added, graph = torch.randn(40, 64).sign(), torch.randn(40), Graph(1)
    inputs = torch.cat([weight[:1], -weight[:1], 2 * torch.rand(4, 64) - 1, torch.zeros(1, 64)])
    run = graph.compile(graph.product(graph.inputs, to_bytes(weight.numpy()), added.numpy()))
    found, exact = torch.from_numpy(*run(inputs.numpy())), torch.addmm(added, inputs, weight.T)
    assert ((found - exact).norm(dim=1) <= 0.02 * exact.norm(dim=1)).all()


@torch.no_grad()
@pytest.mark.parametrize("layers", [1, 3])
@pytest.mark.parametrize("input_feeding", [False, True])
def test_int8_changes_each_steps_scores_and_attention_but_only_a_little(layers, input_feeding):
    def steps(policy):
        (previous, state), scores, attention = policy.encode(sentences(6)), [], []
        for rows in ([0, 1, 2, 3, 4, 5], [5, 5, 0, 2], [1, 0, 2, 3], [3, 0], [0]):
            step, state = policy.step(previous, state)
            scores.append(policy.scores(step.features)[:, 1:] - bias)
            attention.append(step.attention)
            previous, state = torch.tensor(rows) + 3, policy.reorder(state, torch.tensor(rows))
        return torch.cat(scores), torch.cat(attention)

    torch.manual_seed(0)
    sizes = {"embedding_size": 12, "hidden_size": 16, "layers": layers, "dropout": 0.5}
    policy = EncoderDecoder(WORDS, WORDS, input_feeding, **sizes).initialize(0.6).eval()
    bias = policy.output.bias[1:]
    for found, exact in zip(steps(BytePolicy(policy)), steps(policy), strict=True):
        assert 0 < (found - exact).norm() < 0.03 * exact.norm()


@pytest.mark.parametrize("beam_size", [1, 3])
def test_in_bytes_neither_threads_nor_other_sentences_change_an_output(beam_size):
    def words(sources, threads):
        settings = Decode(beam_size=beam_size, shortlist=3)
        found = search(policy, sources, settings, in_target=IN_TARGET, threads=threads)
        return [each.words for each in found]

    exact, sources, before = networks.policy(seed=2).float(), sentences(11), torch.get_num_threads()
    exact.output.bias.data[1] = -2
    policy = BytePolicy(exact)
    alone = [words([source], 1)[0] for source in sources]
    assert words(sources, 3) == alone and any(alone) and words([], 3) == []
    assert torch.get_num_threads() == before


def test_deferred_attention_gives_autograds_gradient_when_rows_repeat_or_leave():
    def gradients(is_deferred):
        torch.manual_seed(0)
        memory = torch.randn(4, 5, 6, dtype=torch.double, requires_grad=True)
        queries = torch.randn(4, 1, 6, dtype=torch.double, requires_grad=True)
        attention, total = Attention(memory if is_deferred else memory.detach()), 0
        read = attention.memory if is_deferred else memory
        padding = torch.tensor([[[0, 0, 0, 0, -torch.inf]]], dtype=torch.double)
        for owners in map(torch.tensor, ([0, 1, 3], [3, 3, 0, 1], [1])):
            for result in attention(queries[: len(owners)], read[owners], padding, owners):
                total += (result * torch.randn_like(result)).sum()
        return torch.autograd.grad(total, [memory, queries])

    assert_close(gradients(True), gradients(False))


def test_onednns_products_give_the_plain_gradient(monkeypatch):
    pairs = list(zip(sentences(5), sentences(5, 1), strict=True))
    exact, single = networks.policy(), networks.policy().float()
    monkeypatch.setattr(products, "_FEWEST_MULTIPLICATIONS", 1)
    monkeypatch.setattr(products, "_LEAST_LENGTH", 0)
    found, wanted = (gradient(each.surprisal(pairs)[0], each) for each in (single, exact))
    assert_close(found, wanted.float(), atol=1e-4, rtol=1e-4)
