import pytest
import torch
import transformers
from torch.testing import assert_close

from dress.config.controls import Values
from dress.data.controls import control_ids
from dress.decoding.greedy import greedy_search
from dress.decoding.sampling import sample_episodes
from dress.decoding.search import beam_search
from dress.errors import UserError
from dress.models.stored import learned_state
from dress.models.transformer import Transformer
from dress.training.examples import Pair
from dress.training.optimizers import Adam
from dress.training.policy_gradient import replay

TEXTS = [
    ("The physician purchased a house.", "The doctor bought it."),
    ("Hi.", "Hello there, you."),
]
CPU = torch.device("cpu")


def pairs(policy, values=None):
    first = control_ids(values, policy.pieces.source_size)
    encoded = (policy.pieces.encode_pair(a.split(), b.split()) for a, b in TEXTS)
    return [Pair([*first, *source], target) for source, target in encoded]


def trained(folder, rank, steps=3):
    torch.manual_seed(0)
    policy = Transformer(folder, rank, dropout=False, controls=True).train()
    optimizer = Adam(policy.parameters())
    for _ in range(steps):
        policy.surprisal(pairs(policy, Values(length=0.8)))[0].backward()
        optimizer.step(0.01, 5.0)
    return policy


@pytest.mark.parametrize("kind", ["t5", "bart", "pegasus"])
def test_likelihood_is_the_librarys_own_less_padding(hub_model, kind):
    policy = Transformer(hub_model(kind), 2, dropout=False, controls=False).eval()
    theirs = transformers.AutoModelForSeq2SeqLM.from_pretrained(hub_model(kind))
    tokenizer, expected = policy.pieces.tokenizer, 0
    for source, target in TEXTS:
        batch = tokenizer(source, text_target=target, return_tensors="pt")
        scores = theirs(input_ids=batch["input_ids"], labels=batch["labels"]).logits[0]
        scores[:, tokenizer.pad_token_id] = -torch.inf
        expected += torch.nn.functional.cross_entropy(scores, batch["labels"][0], reduction="sum")
    assert_close(policy.surprisal(pairs(policy))[0], expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(("kind", "rank"), [("t5", 2), ("bart", None), ("pegasus", 2)])
def test_steps_give_the_loss_and_gradient_of_one_pass(hub_model, kind, rank):
    policy = trained(hub_model(kind), rank)
    batch = pairs(policy, Values(length=0.8))
    episodes = sample_episodes(policy, *zip(*batch, strict=True), 99, 99, samples=2)
    stepwise = policy.output.loss(episodes.features, episodes.words) / 2
    at_once = policy.surprisal(batch)[0]
    assert_close(stepwise, at_once, rtol=1e-4, atol=1e-4)
    weights = [weight for weight in policy.parameters() if weight.requires_grad]
    slopes = (torch.autograd.grad(x, weights, materialize_grads=True) for x in (stepwise, at_once))
    assert_close(*slopes, rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("kind", ["t5", "bart"])
def test_a_replay_has_the_features_of_episodes_that_ended_or_were_cut_off(hub_model, kind):
    policy = trained(hub_model(kind), 2)
    sources, references = zip(*pairs(policy, Values(length=0.8)), strict=True)
    references = [references[0][:1], references[1]]
    episodes = sample_episodes(
        policy, sources, references, 2, 6, 2, choose=lambda scores: torch.arange(len(scores)) + 9
    )
    assert [len(output) for output in episodes.outputs] == [1, 1, 6, 6]
    repeated = [source for source in sources for _ in range(2)]
    assert_close(replay(policy, repeated, episodes), episodes.features, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(("kind", "rank"), [("t5", 2), ("t5", None), ("bart", 2), ("bart", None)])
def test_what_was_learned_is_stored_and_searched_alike(hub_model, tmp_path, kind, rank):
    policy = trained(hub_model(kind), rank).eval()
    policy.save(tmp_path)
    loaded = Transformer.load_over(hub_model(kind), tmp_path, CPU).merge_adapters()
    batch = pairs(policy, Values(length=0.8))
    with torch.no_grad():
        assert_close(loaded.surprisal(batch), policy.surprisal(batch), rtol=1e-4, atol=1e-4)
    sources = [pair.source for pair in batch]
    alone = [greedy_search(policy, [source])[0].words for source in sources]
    assert [found.words for found in greedy_search(loaded, sources)] == alone
    assert [found.words for found in beam_search(loaded, sources, 1)] == alone


def test_lora_leaves_the_pretrained_weights_alone(hub_model):
    before, after = trained(hub_model("t5"), 2, steps=0), trained(hub_model("t5"), 2)
    old, new = before.state_dict(), after.state_dict()
    changed = {name for name in old if not torch.equal(old[name], new[name])}
    assert changed == learned_state(after).keys()
    assert all("lora_" in name or "controls" in name or "shift" in name for name in changed)


def test_a_policy_learns_to_obey_a_control(hub_model):
    torch.manual_seed(0)
    policy = Transformer(hub_model("bart"), None, dropout=False, controls=True).train()
    wanted = {0.5: "the doctor", 1.0: "the doctor bought the house"}
    batch = []
    for length, text in wanted.items():
        source, target = policy.pieces.encode_pair(wanted[1.0].split(), text.split())
        first = control_ids(Values(length=length), policy.pieces.source_size)
        batch.append(Pair([*first, *source], target))
    optimizer = Adam(policy.parameters())
    for _ in range(120):
        policy.surprisal(batch)[0].backward()
        optimizer.step(0.01, 5.0)
    found = beam_search(policy.eval(), [pair.source for pair in batch], 3)
    assert [policy.pieces.decode(one.words, {}) for one in found] == list(wanted.values())


def test_a_model_that_is_no_encoder_decoder_is_refused(hub_model):
    with pytest.raises(UserError, match="not a usable Hugging Face model"):
        Transformer(hub_model("gpt2"), 2, dropout=False, controls=False)


def test_weights_of_another_model_are_refused(hub_model, tmp_path):
    trained(hub_model("t5"), 2, steps=0).save(tmp_path)
    with pytest.raises(UserError, match="damaged or incomplete"):
        Transformer.load_over(hub_model("bart"), tmp_path, CPU)
