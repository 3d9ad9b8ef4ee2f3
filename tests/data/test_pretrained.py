import json
import shutil
import sys

import pytest

from dress.data.pretrained import load_pretrained
from dress.errors import UserError


@pytest.fixture
def weights_alone(hub_model, tmp_path):
    return shutil.copytree(hub_model("t5"), tmp_path / "t5", ignore=shutil.ignore_patterns("tok*"))


@pytest.mark.parametrize(
    ("kind", "files"),
    [("T5Tokenizer", "spiece.model"), ("MarianTokenizer", "source.spm target.spm vocab.json")],
)
def test_a_tokeniser_that_needs_sentencepiece_says_so(weights_alone, monkeypatch, kind, files):
    monkeypatch.setitem(sys.modules, "sentencepiece", None)
    (weights_alone / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": kind}))
    for name in files.split():
        (weights_alone / name).write_text("{}")
    with pytest.raises(UserError, match="pip install sentencepiece"):
        load_pretrained(weights_alone, "AutoModelForSeq2SeqLM", "cpu")


def test_a_model_without_its_tokeniser_is_refused(weights_alone):
    with pytest.raises(UserError, match=r"holds no tokeniser.*tokenizer\.json"):
        load_pretrained(weights_alone, "AutoModelForSeq2SeqLM", "cpu")
