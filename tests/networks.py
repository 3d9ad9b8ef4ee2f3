"""Tiny seeded networks, and the paper's equations written out plainly to hold them against."""

import random

import torch

from dress.data.vocabulary import EOS, PAD
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.lexical import LexicalModel

WORDS = 11
SIZES = {"embedding_size": 5, "hidden_size": 6, "layers": 2, "dropout": 0.0}


def seeded(kind, *arguments, seed=0, **sizes):
    torch.manual_seed(seed)
    return kind(*arguments, **{**SIZES, **sizes}).initialize(1.0).double().eval()


def policy(seed=0, words=WORDS, **options):
    return seeded(EncoderDecoder, WORDS, words, seed=seed, **options)


def lexical(**options):
    return seeded(LexicalModel, WORDS, WORDS, seed=7, **options)


def sentences(count, seed=0, shortest=1, longest=7):
    draw = random.Random(seed)
    lengths = [draw.randint(shortest, longest) for _ in range(count)]
    return [[draw.randrange(2, WORDS) for _ in range(length)] for length in lengths]


def lstm_step(gates, cell):
    write, forget, candidate, reveal = gates.chunk(4)
    cell = forget.sigmoid() * cell + write.sigmoid() * candidate.tanh()
    return reveal.sigmoid() * cell.tanh(), cell


def plain_read(reader, ids, state=None):
    """One sentence, one word at a time: the top layer's states, and each layer's last (h, c)."""
    lstm = reader.lstm
    zero = reader.embedding.weight.new_zeros(lstm.hidden_size)
    state = list(state or [(zero, zero)] * lstm.num_layers)
    tops = []
    for word in ids:
        below = reader.embedding.weight[word]
        for layer, (w_input, w_hidden, b_input, b_hidden) in enumerate(lstm.all_weights):
            hidden, cell = state[layer]
            gates = w_input @ below + b_input + w_hidden @ hidden + b_hidden
            state[layer] = lstm_step(gates, cell)
            below = state[layer][0]
        tops.append(below)
    return torch.stack(tops), state


def plain_softmax(layer, features):
    weights = (layer.weight @ features + layer.bias).exp() * (torch.arange(len(layer.bias)) != PAD)
    return weights / weights.sum()


def plain_decode(model, source, words):
    """For each of `words` in turn: the distribution that it is drawn from, and the attention."""
    memory, state = plain_read(model.encoder, [EOS, *source[::-1]])
    decoder, size = model.decoder, memory.size(1)
    feed, steps = memory.new_zeros(size), []
    for previous in [EOS, *words[:-1]]:
        for layer, linear in enumerate(decoder.cells):
            hidden, cell = state[layer]
            gates = linear.weight[:, -size:] @ hidden
            if layer > 0:
                gates = gates + linear.weight[:, :size] @ state[layer - 1][0] + linear.bias
            else:
                gates = gates + decoder.word(decoder.embedding.weight[previous])
                if decoder.input_feeding:
                    gates = gates + linear.weight[:, :size] @ feed
            state[layer] = lstm_step(gates, cell)  # equation 4
        top = state[-1][0]
        attention = (memory @ top).exp() / (memory @ top).exp().sum()  # equation 6
        context = attention @ memory  # equation 5
        u, w = decoder.combine.weight.split(size, 1)
        feed = torch.tanh(u @ top + w @ context + decoder.combine.bias)
        steps.append((plain_softmax(model.output, feed), attention))  # equations 2 and 3
    return steps


def plain_log_probability(model, source, words):
    """Equation 1."""
    steps = plain_decode(model, source, words)
    return sum(
        distribution[word].log() for (distribution, _), word in zip(steps, words, strict=True)
    )


def gradient(loss, model):
    parts = torch.autograd.grad(loss, list(model.parameters()), materialize_grads=True)
    return torch.cat([part.flatten() for part in parts])
