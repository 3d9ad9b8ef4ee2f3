import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from dress.data.vocabulary import EOS, PAD
from dress.models import output
from dress.models.auto_encoder import AutoEncoder
from dress.models.batch import pad, pad_targets
from dress.models.encoder_decoder import EncoderDecoder, in_reading_order
from dress.models.language_model import LanguageModel
from dress.models.precision import set_precision
from dress.models.recurrent import Reader
from dress.training.examples import Pair
from dress.training.optimizers import Adam, Sgd
from tests import networks
from tests.networks import WORDS, gradient, plain_read, plain_softmax, seeded, sentences

PAIRS = [Pair(*pair) for pair in zip(sentences(5), sentences(5, 1, shortest=0), strict=True)]


def assert_same_loss(ours, plain, model):
    assert_close(ours, plain)
    assert_close(gradient(ours, model), gradient(plain, model))


def plain_surprisal(layer, states, words):
    return -sum(
        plain_softmax(layer, one)[word].log() for one, word in zip(states, words, strict=True)
    )


@pytest.mark.parametrize("layers", [1, 2, 3])
@pytest.mark.parametrize("input_feeding", [True, False])
def test_encoder_decoder_equals_equations_1_to_6(layers, input_feeding):
    model = networks.policy(layers=layers, input_feeding=input_feeding)
    loss, tokens = model.surprisal(PAIRS)
    plain = -sum(networks.plain_log_probability(model, x, [*y, EOS]) for x, y in PAIRS)
    assert tokens == sum(len(y) + 1 for _, y in PAIRS)
    assert_same_loss(loss, plain, model)


def test_language_model_equals_the_plain_one():
    model, batch = seeded(LanguageModel, WORDS), sentences(5, shortest=0)
    plain = sum(
        plain_surprisal(model.output, plain_read(model.reader, [EOS, *y])[0], [*y, EOS])
        for y in batch
    )
    assert_same_loss(model.surprisal(batch)[0], plain, model)


def test_auto_encoder_reads_forwards_and_rebuilds_from_its_last_state():
    model, batch, plain = seeded(AutoEncoder, WORDS), sentences(5), 0
    for sentence, vector in zip(batch, model.vectors(batch), strict=True):
        states, final = plain_read(model.encoder, [EOS, *sentence])
        assert_close(vector, states[-1])
        rebuilt, _ = plain_read(model.decoder, [EOS, *sentence], final)
        plain += plain_surprisal(model.output, rebuilt, [*sentence, EOS])
    assert_same_loss(model.surprisal(batch)[0], plain, model)


@pytest.mark.parametrize("first_step", [True, False])
def test_lexical_model_equals_equations_11_and_12(first_step):
    model, aligner, plain = networks.lexical(first_step=first_step), networks.policy(), 0
    skipped = 0 if first_step else 1
    for x, y in PAIRS:
        states, _ = plain_read(model.encoder, [EOS, *x[::-1]])
        aligned = [alpha @ states for _, alpha in networks.plain_decode(aligner, x, [*y, EOS])]
        plain += plain_surprisal(model.output, aligned[skipped:], [*y, EOS][skipped:])
    assert_same_loss(model.surprisal(aligner, PAIRS)[0], plain, model)

    model.surprisal(aligner, PAIRS)[0].backward()
    assert all(parameter.grad is None for parameter in aligner.parameters())


@given(st.permutations(PAIRS), st.integers(1, len(PAIRS) - 1))
def test_batch_order_and_padding_change_no_loss(pairs, cut):
    model = networks.policy()
    with torch.no_grad():
        parts = [model.surprisal(part)[0] for part in (pairs[:cut], pairs[cut:])]
        assert_close(sum(parts), model.surprisal(PAIRS)[0])


def test_attention_sums_to_one_and_avoids_padding():
    sources, targets = zip(*PAIRS, strict=True)
    steps, packed = networks.policy()(sources, pad_targets(targets, torch.device("cpu")))
    for row, weights in zip(packed.rows, steps.attention.detach(), strict=True):
        assert float(weights.sum()) == pytest.approx(1)
        assert not weights[len(sources[row]) + 1 :].any()


def test_attention_is_turned_back_into_reading_order():
    as_read = torch.tensor([[0, 3, 2, 1, -1]])  # EOS, the third word to the first, padding
    assert in_reading_order(as_read, 3).tolist() == [[1, 2, 3, 0]]


def test_chunked_weighted_loss_equals_cross_entropy(monkeypatch):
    monkeypatch.setitem(output._CHUNK, "cpu", 3 * WORDS)
    layer = networks.policy().output
    features, words = torch.randn(10, 6).double(), torch.randint(1, WORDS, (10,))
    weights = torch.randn(10).double()
    plain = -sum(
        weight * plain_softmax(layer, row)[word].log()
        for row, word, weight in zip(features, words, weights, strict=True)
    )
    assert_same_loss(layer.loss(features, words, weights) / 3, plain / 3, layer)
    assert layer.log_probabilities(features)[:, PAD].exp().sum() == 0


@pytest.mark.parametrize("optimizer", [Adam, Sgd])
def test_frozen_rows_stay_and_other_rows_move(optimizer):
    model = networks.policy().train()
    tables = model.encoder.embedding, model.decoder.embedding
    for table in tables:
        table.set_rows(torch.tensor([4]), torch.ones(1, 5).double(), freeze=True)
    before = [table.weight.clone() for table in tables]
    model.surprisal([Pair([4, 5], [4, 5])])[0].backward()
    optimizer(model.float().parameters()).step(0.1, 5.0)
    for table, old in zip(tables, before, strict=True):
        assert (table.weight != old.float()).any(1).nonzero()[:, 0].tolist() == [EOS, 5]


def test_dropout_acts_in_training_only():
    model = networks.policy(dropout=0.5)
    with torch.no_grad():
        assert model.surprisal(PAIRS)[0] == model.surprisal(PAIRS)[0]
        model.train()
        assert model.surprisal(PAIRS)[0] != model.surprisal(PAIRS)[0]


def test_a_saved_model_loads_equal(tmp_path):
    model = networks.policy(input_feeding=False).float()
    model.save(tmp_path)
    loaded = EncoderDecoder.load(tmp_path, torch.device("cpu"))
    assert loaded.surprisal(PAIRS)[0] == model.surprisal(PAIRS)[0]


def test_bf16_changes_the_gradient_but_only_a_little():
    model = networks.policy().float()
    exact = gradient(model.surprisal(PAIRS)[0], model)
    set_precision(model, "bf16")
    rounded = gradient(model.surprisal(PAIRS)[0], model)
    assert 0 < (rounded - exact).norm() < 0.02 * exact.norm()


def test_single_precision_kernels_agree_with_the_plain_model():
    exact, single = networks.policy(), networks.policy().float()
    plain = -sum(networks.plain_log_probability(exact, x, [*y, EOS]) for x, y in PAIRS)
    loss, _ = single.surprisal(PAIRS)
    assert_close(loss, plain.float())
    assert_close(gradient(loss, single), gradient(plain, exact).float(), atol=1e-4, rtol=1e-4)


def test_reading_by_steps_equals_pytorchs_lstm():
    reader, batch = networks.policy().encoder, sentences(6)
    states, (hidden, cells) = reader(pad(batch, torch.device("cpu")))
    for row, ids in enumerate(batch):
        expected, final = reader.lstm(reader.embedding(torch.tensor(ids)))
        assert_close((states[row, : len(ids)], hidden[:, row], cells[:, row]), (expected, *final))


def test_the_gpus_way_of_reading_equals_the_cpus(monkeypatch):
    model, batch = seeded(AutoEncoder, WORDS), sentences(6)  # its decoder has a start state
    by_steps, _ = model.surprisal(batch)
    monkeypatch.setattr(Reader, "_read_by_steps", Reader._read_at_once)
    assert_same_loss(model.surprisal(batch)[0], by_steps, model)
