import zipfile

import pytest
import torch

from dress.data.vocabulary import UNK, Vocabulary
from dress.errors import UserError
from dress.extensions import ours
from dress.models.encoder_decoder import EncoderDecoder
from dress.stages import embeddings, generate, pretrain
from dress.text.reading import read_lines
from dress.text.writing import write_lines
from tests.support import make_job

VECTORS = ". . . 9 9\nat name@example.org 8 8\nat 1 2\n. 3 4\nAt 5 6\nat 7 7\n"


def test_words_seen_three_times_or_less_are_unknown():
    sentences = [["b"] * 4 + ["c"] * 3, ["a"] * 4 + ["z"] * 5]
    assert Vocabulary.count(sentences, 3).words == ["z", "a", "b"]
    assert Vocabulary.count(sentences, 3, max_size=2).encode("zabc") == [3, 4, UNK, UNK]


def test_text_cannot_spell_a_special_id():
    assert Vocabulary(["</s>"]).encode(["</s>", "<pad>"]) == [3, UNK]


@pytest.mark.parametrize("name", ["plain.txt", "packed.zip", "windows.txt", "headed.vec"])
def test_glove_tokens_with_spaces_do_not_pass_for_their_first_word(tmp_path, name):
    path, text = tmp_path / name, "\n" + VECTORS.split("\n", 2)[2].replace("at 1", "é 1") + VECTORS
    if name.endswith("zip"):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("glove.txt", text)
    elif name.startswith("windows"):
        path.write_bytes(text.replace("\n", " \r\n").encode("utf-8-sig"))
    else:
        path.write_text("6 2" * name.endswith("vec") + text)
    found = embeddings.read_vectors(path, {"é", "."}, 2)
    assert {word: row.tolist() for word, row in found.items()} == {"é": [1, 2], ".": [3, 4]}


def test_the_first_vector_of_a_word_counts(tmp_path):
    (tmp_path / "g").write_text(VECTORS)
    found = embeddings.read_vectors(tmp_path / "g", {"at", "."}, 2)
    assert {word: row.tolist() for word, row in found.items()} == {"at": [1, 2], ".": [3, 4]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a 1 2 3\n", "3-wide vectors but 'model.embedding_size' is 2"),
        ("b 1 2\na 1\n", "line 2: expected a word and 2 numbers"),
        ("b 1 2\na 1 nan\n", "line 2: expected a word and 2 numbers"),
        ("b 1 2\n", "none of the corpus's words"),
    ],
)
def test_a_bad_glove_file_is_named(tmp_path, text, message):
    (tmp_path / "g").write_text(text)
    with pytest.raises(UserError, match=message):
        embeddings.read_vectors(tmp_path / "g", {"a"}, 2)


def test_glove_rows_reach_the_model_and_stay_through_training(tmp_path):
    for side in ("source.txt", "target.txt"):
        write_lines(tmp_path / "vocab" / side, ["new", "at"])
        for split in ("train", "valid"):
            write_lines(tmp_path / split / side, ["at new", "new at at"])
    (tmp_path / "g").write_text(VECTORS)
    inputs = {"glove": tmp_path / "g", "vocab": tmp_path / "vocab", "data": tmp_path}
    picked = make_job(tmp_path / "picked", {"embedding_size": 2}, inputs)
    embeddings.run(picked)
    settings = {
        "seed": 1,
        "model": {"embedding_size": 2, "hidden_size": 4},
        "pretrain": {"epochs": 2},
    }
    trained = make_job(
        tmp_path / "trained",
        settings,
        {**inputs, "embeddings": picked.out},
        extensions=[ours("policy", "lstm")],
    )
    pretrain.run(trained)
    model = EncoderDecoder.load(trained.out, torch.device("cpu"))
    for table in (model.encoder.embedding, model.decoder.embedding):
        assert table.weight[4].tolist() == [1, 2]
        assert table.frozen.tolist() == [False] * 4 + [True]


def test_the_generated_corpus_is_varied_and_its_splits_share_no_sentence(tmp_path):
    job = make_job(tmp_path, {"train": 2000, "valid": 50, "test": 200, "references": 2, "seed": 1})
    generate.run(job)
    train, test = (read_lines(job.out / f"{split}.complex.txt") for split in ("train", "test"))
    first, second = (read_lines(job.out / f"test.simple.{index}.txt") for index in (0, 1))
    assert len({*train, *test}) == 2200
    assert first != second
    pairs = list(zip(test, first, strict=True))
    assert any(", who" in hard and ", who" not in easy for hard, easy in pairs)
    assert any(easy.count(".") > hard.count(".") for hard, easy in pairs)
    assert any("purchased" in hard and "bought" in easy for hard, easy in pairs)
