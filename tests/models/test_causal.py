"""The decoder-only policy, against Transformers' own results."""

import pytest
import torch
import transformers
from torch.testing import assert_close

from dress.config.controls import Values
from dress.data.controls import control_ids
from dress.data.vocabulary import EOS
from dress.decoding.greedy import greedy_search
from dress.decoding.search import beam_search
from dress.models.causal import Causal

PROMPT = "Say: {source} again"
TEXTS = ["the doctor", "a physician purchased the big house in Rome, who was big.", "to and from"]
KINDS = ["gpt2", "llama", "gemma"]


def asked(tokenizer, text):
    content = PROMPT.format(source=text)
    if not tokenizer.chat_template:
        return tokenizer(f"<s>{content}\n", add_special_tokens=False)["input_ids"]
    turns = [{"role": "user", "content": content}]
    return tokenizer.apply_chat_template(turns, add_generation_prompt=True)["input_ids"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_loss_is_that_of_the_output_alone_after_the_prompt(hub_model, kind):
    tokenizer = transformers.AutoTokenizer.from_pretrained(hub_model(kind))
    original = transformers.AutoModelForCausalLM.from_pretrained(hub_model(kind)).eval()
    policy, expected = Causal(hub_model(kind), 2, False, False, PROMPT).eval(), 0
    end = tokenizer.convert_tokens_to_ids("<done>" if tokenizer.chat_template else "</s>")
    for source, target in zip(TEXTS, reversed(TEXTS), strict=True):
        prompt = [policy.pieces.theirs[i] for i in policy._prompt(policy.pieces.encode(source))]
        assert (
            tokenizer.decode(prompt).split() == tokenizer.decode(asked(tokenizer, source)).split()
        )
        output = [*tokenizer(target, add_special_tokens=False)["input_ids"], end]
        labels = torch.tensor([[-100] * len(prompt) + output])
        expected += original(torch.tensor([prompt + output]), labels=labels).loss * len(output)
    pairs = map(policy.pieces.encode_pair, map(str.split, TEXTS), map(str.split, TEXTS[::-1]))
    loss, _ = policy.surprisal(list(pairs))
    assert_close(loss, expected)
    loss.backward()
    assert any(weight.grad.any() for weight in policy.parameters() if weight.requires_grad)


@pytest.mark.parametrize("kind", KINDS)
def test_padding_and_the_cache_change_no_result(hub_model, kind):
    folder = hub_model(kind)
    torch.manual_seed(1)  # under a few control vectors, rounding settles a tie in the beam
    policy = Causal(folder, None, False, True, PROMPT).eval()
    first = control_ids(Values(length=0.5), policy.pieces.source_size)
    sources = [[*first, *policy.pieces.encode(text)] for text in TEXTS]
    for search in (greedy_search, lambda *given: beam_search(*given, 3)):
        together = [found.words for found in search(policy, sources)]
        assert together == [search(policy, [source])[0].words for source in sources]
    with torch.no_grad():
        (previous, state), stepped = policy.encode(sources), 0
        for word in (7, 30, EOS):
            step, state = policy.step(previous, state)
            previous = torch.full_like(previous, word)
            stepped += policy.output.surprisals(step.features, previous).sum()
        assert_close(stepped, policy.surprisal([(source, [7, 30]) for source in sources])[0])


def test_a_special_token_in_a_sentence_is_text(hub_model):
    pieces = Causal(hub_model("llama"), None, False, False, PROMPT).pieces
    marks = {EOS, pieces.ours[pieces.tokenizer.convert_tokens_to_ids("<turn>")]}
    assert marks <= set(pieces.after) and marks.isdisjoint(pieces.encode("a <done><turn> b"))
