"""CTranslate2 and ONNX Runtime give what PyTorch gives."""

import json
import shutil
import sys
from functools import cache

import pytest
import torch

import dress
from dress.config.controls import Values
from dress.config.training import Decode
from dress.data.controls import control_ids
from dress.errors import TooLong, UserError
from dress.inference.backends import choose_backend
from dress.inference.bundles import open_bundle
from dress.inference.description import Base, Description
from dress.judges.fast_meaning import FastMeaning
from dress.judges.meaning import Meaning
from dress.models.entailment import Entailment
from dress.models.transformer import Transformer
from dress.policies.seq2seq.fast_rewriter import FastRewriter
from dress.training.examples import Pair
from dress.training.optimizers import Adam
from tests.support import ROOT, run

CONTROLS = Values(length=0.5), Values(similarity=0.9, sentences=2)
SENTENCES = [
    "The physician purchased a big house from the doctor who was in it.",
    "Hi.",
    "",
    "Łódź has 東京 and a literal </s>.",
    "The doctor bought a house.",
    "The house bought a doctor.",
    "Too long" + "." * 600,
]


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DRESS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def trained(policy, steps):
    """Far enough to end its outputs, and to heed its controls."""
    pairs, optimizer = [], Adam(policy.parameters())
    for values, target in zip(CONTROLS, ["the doctor", "a big house was bought"], strict=True):
        source, ids = policy.pieces.encode_pair(SENTENCES[4].split(), target.split())
        pairs.append(Pair([*control_ids(values, policy.pieces.source_size), *source], ids))
    for _ in range(steps):
        policy.surprisal(pairs)[0].backward()
        optimizer.step(0.03, 5.0)
    return policy


@pytest.fixture(scope="module")
def bundle(hub_model, tmp_path_factory):
    @cache
    def make(kind):
        folder = tmp_path_factory.mktemp("a model")
        shutil.copytree(hub_model(kind), folder / "base")
        torch.manual_seed(0)
        policy = Transformer(folder / "base", 4, dropout=False, controls=True, plain_controls=True)
        trained(policy, 40).save(folder / "policy")
        sizes = {"lexical": False, "decode": Decode(), "max_tokens": 80}
        description = Description(system=kind, base=Base(), controls=Values(length=0.8), **sizes)
        (folder / "bundle.json").write_text(description.model_dump_json())
        return folder

    return make


@pytest.fixture(scope="module")
def judge(hub_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("judge")
    shutil.copytree(hub_model("entailment"), folder / "base")
    torch.manual_seed(0)
    model = Entailment(folder / "base", 2, bar=-1.5)
    model.marks.weight.data.normal_()
    model.save(folder)
    return str(folder)


def both(folder, **decode):
    """In 32 bits, as so small a model has many near ties."""
    exact = open_bundle(folder, "cpu")
    exact.description = exact.description.model_copy(update={"decode": Decode(**decode)})
    return exact, FastRewriter(folder, exact.description, "float32")


@pytest.mark.parametrize("kind", ["t5", "bart", "pegasus"])
def test_greedy_outputs_are_the_same(bundle, kind):
    exact, fast = both(bundle(kind), max_length_ratio=0.3)
    outputs = [fast.rewrite(SENTENCES, values) for values in CONTROLS]
    assert outputs == [exact.rewrite(SENTENCES, values) for values in CONTROLS]
    assert outputs[0] != outputs[1] and outputs[0][0] not in ("", SENTENCES[0])
    assert (outputs[0][2], outputs[0][-1]) == ("", SENTENCES[-1])


def test_a_beam_finds_the_same(bundle):
    exact, fast = both(bundle("bart"), beam_size=3)
    for values in CONTROLS:
        assert fast.rewrite(SENTENCES, values) == exact.rewrite(SENTENCES, values)


def test_a_beam_heeds_the_length_penalty_and_each_limit(bundle):
    def found(**decode):
        fast = both(bundle("bart"), beam_size=3, **decode)[1]
        sentences = SENTENCES[0], SENTENCES[4]
        outputs = fast.rewrite(sentences, CONTROLS[0])
        assert outputs == [fast.rewrite([each], CONTROLS[0])[0] for each in sentences]
        return outputs

    assert found() == ["the doctor"] * 2
    assert found(max_length_ratio=0.05) == ["the", ""]  # after the <s> that BART begins with
    assert found(length_penalty=10.0) != found()


def test_text_becomes_the_same_pieces_and_comes_back(bundle):
    exact, fast = both(bundle("bart"))
    for sentence in SENTENCES:
        assert fast.pieces.encode(sentence) == exact.policy.pieces.encode(sentence)
        assert fast.pieces.decode(*fast.pieces.encode(sentence)) == sentence


def test_the_judge_gives_the_same_scores(judge):
    exact, fast = Meaning(judge), FastMeaning(judge)
    for each in (exact, fast):
        each.load({}, "cpu")
    sources, outputs = [SENTENCES[0]] * 6, SENTENCES[:6]
    scores = fast(sources, outputs)
    assert scores == pytest.approx(exact(sources, outputs), abs=0.004)
    assert (scores[0], scores[2]) == (1, 0) and len(set(scores)) == 6
    with pytest.raises(TooLong):
        fast(["Hi."], ["a b " * 300])


def test_a_later_use_needs_neither_torch_nor_a_network(bundle, judge):
    output = dress.load(bundle("t5"), "cpu").simplify(SENTENCES[:1])
    FastMeaning(judge).load({}, "cpu")
    script = """
import json, sys
import dress, dress.judges.meaning
from dress.cli.main import main
dress.judges.meaning.PACKAGED_JUDGE = sys.argv[2]
print(json.dumps(dress.load(sys.argv[1], "cpu").simplify(sys.argv[3:])))
assert main(["simplify", "--model", sys.argv[1], "--judge", "meaning", "--device", "cpu"]) == 0
assert not {"torch", "transformers", "huggingface_hub", "requests"} & set(sys.modules)
"""
    command = [sys.executable, "-c", script, bundle("t5"), judge, SENTENCES[0]]
    result = run(command, cwd=ROOT, stdin=SENTENCES[0])
    assert json.loads(result.stdout.splitlines()[0]) == output
    assert "Converting" not in result.stderr


def test_only_other_weights_are_converted_again(bundle, tmp_path, caplog):
    dress.load(bundle("t5"), "cpu")
    copy = shutil.copytree(bundle("t5"), tmp_path / "copy")
    caplog.clear()
    assert dress.load(copy, "cpu").backend == "ctranslate2" and not caplog.text
    trained(Transformer.load_over(copy / "base", copy / "policy", "cpu"), 1).save(copy / "policy")
    dress.load(copy, "cpu")
    assert "Converting the model" in caplog.text
    (copy / "policy/model.safetensors").write_bytes(b"cut short")
    with pytest.raises(UserError, match="damaged or incomplete"):
        dress.load(copy, "cpu")


def test_the_choice_of_back_end(bundle, tmp_path):
    plain, older = bundle("t5"), tmp_path / "older"
    shutil.copytree(plain, older)
    Transformer(older / "base", 2, dropout=False, controls=True).save(older / "policy")
    assert choose_backend(plain, "ctranslate2", "auto") == ("ctranslate2", "cpu")
    assert choose_backend(plain, "torch", "cpu") == ("torch", "cpu")
    assert choose_backend(older, "auto", "cpu") == ("torch", "cpu")
    for folder, device, backend, message in [
        (older, "cpu", "ctranslate2", "older cannot run on ctranslate2"),
        (plain, "cuda", "ctranslate2", "runs on the CPU"),
        (plain, "cpu", "onnx", "'onnx' is not auto, torch or ctranslate2"),
    ]:
        with pytest.raises(UserError, match=message):
            dress.load(folder, device, backend=backend)
