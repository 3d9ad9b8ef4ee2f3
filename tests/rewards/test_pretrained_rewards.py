import pytest
import torch
import transformers

from dress.extensions import Rewrite
from tests.support import loaded_reward

SOURCE = ["The", "doctor", "bought", "a", "house", "."]
OUTPUTS = [SOURCE, ["Hi", "!"], []]
REWRITES = [Rewrite(SOURCE, [], output) for output in OUTPUTS]


def test_relevance_is_one_for_a_copy_and_nothing_for_nothing(hub_model):
    reward = loaded_reward("relevance_model", hub_model("bert"), torch.device("cpu"))
    copy, other, empty = reward(REWRITES)
    assert copy == pytest.approx(1) and other < 0.99 and empty == 0
    assert reward(REWRITES[1:2])[0] == pytest.approx(other, abs=1e-5)


@torch.no_grad()
def test_fluency_is_the_inverse_of_the_librarys_perplexity(hub_model):
    reward = loaded_reward("fluency_model", hub_model("gpt2"), torch.device("cpu"))
    model = transformers.AutoModelForCausalLM.from_pretrained(hub_model("gpt2"))
    expected = []
    for text in ("The doctor bought a house.", "Hi!"):
        ids = reward.tokenizer(text, return_tensors="pt")["input_ids"][:, :-1]  # with <s> only
        expected.append(float((-model(ids, labels=ids).loss).exp()))
    assert reward(REWRITES) == pytest.approx([*expected, 0], rel=1e-4)
