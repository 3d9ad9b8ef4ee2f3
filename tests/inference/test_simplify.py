import json
import re
import shutil
import subprocess
import sys

import pytest

import dress
from dress.cli.main import main
from dress.errors import UserError
from dress.policies.lstm.rewriter import LstmRewriter
from dress.text.reading import read_lines
from tests import support

SENTENCE = "The physician purchased the enormous residence."
DOCUMENT = f"  {SENTENCE}  The pupils were delighted.\n\n\t{SENTENCE}\n* * *\n"


@pytest.fixture(scope="module")
def folder(tiny_run, tmp_path_factory):
    moved = tmp_path_factory.mktemp("moved") / "my model"
    return shutil.copytree(tiny_run / "results/models/tiny/DRESS-LS", moved)


@pytest.fixture(scope="module")
def model(folder):
    return dress.load(folder)


def test_a_moved_model_gives_the_workflows_own_outputs(model, tiny_run):
    (generated,) = tiny_run.glob("results/store/generate-*/test.complex.txt")
    outputs = read_lines(tiny_run / "results/outputs/tiny/DRESS-LS.txt")
    assert all(outputs) and outputs != read_lines(generated)
    assert model.simplify(read_lines(generated), guard=False) == outputs


def test_a_shortlist_and_8_bits_change_few_outputs(model, folder, tiny_run, tmp_path):
    path = shutil.copytree(folder, tmp_path / "copy") / "bundle.json"
    description = json.loads(path.read_text())
    description["decode"] |= {"int8": True, "shortlist": 4500}
    path.write_text(json.dumps(description))
    sources = read_lines(*tiny_run.glob("results/store/generate-*/test.complex.txt"))
    exact, fast = (each.simplify(sources, guard=False) for each in (model, dress.load(path.parent)))
    assert sum(map(str.__eq__, exact, fast)) >= 0.9 * len(sources)


def test_sentences_change_and_the_space_around_them_does_not(model):
    first, second = model.simplify([SENTENCE, "The pupils were delighted."], guard=False)
    assert first != SENTENCE
    expected = f"  {first}  {second}\n\n\t{first}\n* * *\n"
    assert model.simplify([DOCUMENT, "", f"{SENTENCE}\r\n"], guard=False) == [
        expected,
        "",
        f"{first}\r\n",
    ]
    assert model.simplify([]) == []


@pytest.mark.parametrize(
    "text", ["PERSON@1", "<unk>", "</s>", "🎉", "https://example.org/a_b?c=1&d", "Привет", "東京"]
)
def test_what_no_model_could_write_survives(model, text):
    inside, alone = model.simplify([f"The physician wrote {text} near the tower.", text])
    assert text in inside
    assert alone == text


def test_a_sentence_past_the_limit_passes_with_a_warning(model, caplog):
    long = " ".join(["word"] * 81)
    assert model.simplify([f"\n{long}"]) == [f"\n{long}"]
    assert "Line 2: a sentence has 81 tokens, past the limit of 80" in caplog.text


@pytest.mark.parametrize(("texts", "message"), [("text", "list of texts"), (["a", None], "Text 1")])
def test_wrong_arguments_are_named(model, texts, message):
    with pytest.raises(UserError, match=message):
        model.simplify(texts)


@pytest.mark.parametrize(
    "name", ["bundle.json", "policy/model.safetensors", "lexical/model.json", "vocab/target.txt"]
)
def test_a_damaged_model_is_named(folder, tmp_path, name):
    path = shutil.copytree(folder, tmp_path / "copy") / name
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(UserError, match=re.escape(str(tmp_path / "copy"))):
        dress.load(tmp_path / "copy")


def test_a_model_from_a_later_release_is_refused(tmp_path):
    (tmp_path / "bundle.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(UserError, match="newer DRESS"):
        dress.load(tmp_path)


def test_the_command_answers_each_line_as_it_comes(model, folder):
    command = [sys.executable, "-m", "dress", "simplify", "--model", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in DOCUMENT.splitlines():
            process.stdin.write(f"{line}\r\n".encode())
            process.stdin.flush()
            assert process.stdout.readline().decode() == model.simplify([line])[0] + "\n"
    assert process.returncode == 0


def test_the_command_marks_changes_in_a_utf16_file(model, folder, tmp_path):
    (tmp_path / "in.txt").write_text(SENTENCE, encoding="utf-16")
    shown = support.dress(
        "simplify", "--model", folder, "--changes", "--no-guard", tmp_path / "in.txt"
    ).stdout
    assert "\033" not in shown
    deleted, inserted = r"\[-(.*?)-\]", r"\{\+(.*?)\+\}"
    assert re.sub(deleted, r"\1", re.sub(inserted, "", shown)).split() == SENTENCE.split()
    output = re.sub(inserted, r"\1", re.sub(deleted, "", shown))
    assert output.split() == model.simplify([SENTENCE], guard=False)[0].split()


def test_the_guard_keeps_a_sentence_and_says_why(folder, tmp_path, monkeypatch, capsys):
    versions = {
        "It did not rain.": "It rained.",
        "Ann came at 5.": "Bo Li came at 6.",
        "Go now.": "Go.",
    }
    monkeypatch.setattr(
        LstmRewriter, "rewrite", lambda _, texts, __: [versions[text] for text in texts]
    )
    (tmp_path / "in.txt").write_text("\n" + " ".join(versions))
    command = ["simplify", "--model", str(folder), str(tmp_path / "in.txt")]
    assert main([*command, "--explain"]) == 0
    printed = capsys.readouterr()
    assert printed.out == "\nIt did not rain. Ann came at 5. Go.\n"
    assert printed.err.splitlines()[:-1] == [
        "Line 2: kept, as the model's version drops or adds a negation ('not'): It did not rain.",
        "Line 2: kept, as the model's version has a name that the source lacks ('Bo') and has a "
        "number that the source lacks ('6'): Ann came at 5.",
    ]
    assert main([*command, "--no-guard"]) == 0
    assert capsys.readouterr().out == f"\n{' '.join(versions.values())}\n"


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--length=0.8", "trained without controls, so it takes no 'length'"),
        ("--strength=light", "trained without controls"),
        ("--word-rank=nan", "--word-rank should be from 0.6 to 1.3"),
    ],
)
def test_a_control_that_cannot_be_followed_is_refused(folder, capsys, flag, message):
    assert main(["simplify", "--model", str(folder), flag]) == 2
    assert message in capsys.readouterr().err


def test_a_wrong_file_is_refused_before_any_model_is_looked_for(tmp_path, capsys):
    assert main(["simplify", "--model", str(tmp_path / "no-model"), "artcle.txt"]) == 2
    assert "artcle.txt does not exist" in capsys.readouterr().err
