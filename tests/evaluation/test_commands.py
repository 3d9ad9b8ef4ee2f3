"""`dress score`, `compare` and `edits`, and `dress.score`."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import dress
from dress.errors import UserError
from dress.evaluation.edits import MAX_TOKENS
from dress.text.writing import write_lines
from tests.support import ROOT, run

TEST_SET = ("--source", "source", "--refs", "ref0", "ref1")
METRICS = ("sari", "bleu", "fkgl")


@pytest.fixture
def results(command, corpus):
    return lambda verb, *more: json.loads(command(verb, *TEST_SET, *more, "--json").out)


@pytest.mark.parametrize("variant", ["easse", "paper"])
def test_the_command_and_the_function_agree(results, corpus, variant):
    references = [corpus.ref0, corpus.ref1]
    rows = results("score", "--outputs", "good", "--outputs", "poor", "--variant", variant)
    assert rows == [
        {"output": name, **dress.score(corpus.source, lines, references, variant=variant)}
        for name, lines in [("good", corpus.good), ("poor", corpus.poor)]
    ]
    assert list(rows[0]) == [
        *("output", "sari", "sari_add", "sari_keep", "sari_del", "bleu", "fkgl"),
        *("compression", "copies", "splits", "signature"),
    ]
    assert rows[0]["signature"].count(f"|variant:{variant}|") == 3


def test_the_table_has_rounded_scores_and_signatures(command, results):
    [row] = results("score", "--outputs", "good")
    printed = command("score", *TEST_SET, "--outputs", "good")
    assert printed.out.splitlines()[1].split()[:2] == ["good", f"{row['sari']:.2f}"]
    assert "sari|variant:easse|refs:2|case:lower|tok:13a|version:" in printed.out
    assert printed.err == ""


@pytest.mark.parametrize("variant", ["easse", "paper"])
def test_how_a_file_was_saved_changes_no_score(results, corpus, variant):
    lines = ["", *corpus.good[1:]]
    write_lines(Path("clean"), lines)
    saved = {
        "bom": "\n".join(lines).encode("utf-8-sig"),
        "utf16": "".join(f"{line}\r\n" for line in lines).encode("utf-16"),
        "windows": "\r\n".join(lines).encode("cp1252"),
    }
    for name, content in saved.items():
        Path(name).write_bytes(content)
    clean, *others = results("score", "--outputs", "clean", *saved, "--variant", variant)
    assert others == [clean | {"output": name} for name in saved]


def test_a_line_separator_or_form_feed_inside_a_line_is_a_space(results, corpus):
    odd = [line.replace(" ", "\u2028", 1).replace(" ", "\f", 1) for line in corpus.good]
    write_lines(Path("odd"), odd)
    clean, other = results("score", "--outputs", "good", "odd")
    assert other == clean | {"output": "odd"}


@pytest.mark.parametrize("variant", ["easse", "paper"])
def test_empty_outputs_are_scored(results, variant):
    write_lines(Path("empty"), [""] * 30)
    [row] = results("score", "--outputs", "empty", "--variant", variant)
    assert row["bleu"] == row["sari_keep"] == row["compression"] == 0 < row["sari_del"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            "score --source source --refs ref0 --outputs short",
            "short has 2 lines but source has 30",
        ),
        (
            "score --source source --refs short --outputs good",
            "short has 2 lines but source has 30",
        ),
        ("compare --source source --refs ref0 --outputs good --baseline short", "short has 2"),
        ("edits --source source --outputs absent", "absent does not exist"),
        ("score --source source --outputs good", "--source needs --refs"),
        ("score --source none --refs none --outputs none", "none is empty"),
        ("score --test-set asset_test --refs ref0 --outputs good", "its own references"),
        ("score --test-set aset_test --outputs good", "asset_test"),
        ("score --source short --refs short --outputs short --variant paper", "short is not token"),
        ("edits --source short --outputs long", f"long, line 2: {MAX_TOKENS + 1} tokens"),
    ],
)
def test_a_mistake_gets_one_message(command, corpus, arguments, message):
    write_lines(Path("short"), ["It is late.", 'She said "Go!"'])
    write_lines(Path("long"), ["", "word " * (MAX_TOKENS + 1)])
    write_lines(Path("none"), [])
    printed = command(*arguments.split(), status=2)
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_the_papers_sari_warns_of_its_fault_with_one_reference(command, corpus):
    files = ["score", "--source", "source", "--outputs", "good", "--variant", "paper", "--refs"]
    assert "an empty output beats" in command(*files, "ref0").err
    assert command(*files, *["ref0"] * 8).err == ""


def test_tokenised_output_against_plain_references_gets_a_warning(command, corpus):
    write_lines(Path("plain"), [line.replace(" .", ".") for line in corpus.ref0])
    printed = command(
        "score", "--source", "source", "--refs", "plain", "--outputs", "plain", "good"
    )
    assert "good is tokenised" in printed.err
    assert "plain is" not in printed.err


def test_compare_gives_p_1_to_the_baseline_itself_and_finds_a_real_gain(results):
    same, good = results("compare", "--baseline", "poor", "--outputs", "poor", "good")
    poor_scores, good_scores = results("score", "--outputs", "poor", "good")
    for metric in METRICS:
        assert same[metric] == {"value": poor_scores[metric], "delta": 0, "ci": [0, 0], "p": 1}
        assert good[metric]["delta"] == good_scores[metric] - poor_scores[metric]
    assert 0 < good["sari"]["ci"][0] < good["sari"]["delta"] < good["sari"]["ci"][1]
    assert good["sari"]["p"] == 2 / 1001


def test_the_bootstrap_equals_rescoring_the_resampled_text(results, corpus):
    flags = ["--baseline", "alike", "--outputs", "good", "--resamples", 20, "--seed", 7]
    [row] = results("compare", *flags)
    deltas = []
    for drawn in np.random.default_rng(7).integers(30, size=(20, 30)):
        lines = {name: [file[i] for i in drawn] for name, file in vars(corpus).items()}
        good, alike = (
            dress.score(lines["source"], lines[name], [lines["ref0"], lines["ref1"]])
            for name in ("good", "alike")
        )
        deltas.append([good[metric] - alike[metric] for metric in METRICS])
    for metric, column in zip(METRICS, np.array(deltas).T, strict=True):
        assert row[metric]["ci"] == approx(np.percentile(column, [2.5, 97.5]))
        tail = min(sum(column <= 0), sum(column >= 0))
        assert row[metric]["p"] == approx(min(1, 2 * (tail + 1) / 21))
    assert "|resamples:20|seed:7|" in row["signature"]


def test_the_papers_fkgl_gets_no_interval(command, results):
    flags = ["--baseline", "poor", "--outputs", "good", "--variant", "paper"]
    [row] = results("compare", *flags)
    assert row["fkgl"]["ci"] is row["fkgl"]["p"] is None
    assert command("compare", *TEST_SET, *flags).out.splitlines()[3].split()[-2:] == ["none"] * 2


def test_edits_of_a_worked_case(command, corpus):
    write_lines(Path("source"), ["A b c d", "e f g h"])
    write_lines(Path("output"), ["a x c", "e f g h i j"])
    [row] = json.loads(command("edits", "--source", "source", "--outputs", "output", "--json").out)
    assert row.pop("signature").startswith("ter|against:source|")
    expected = {"len": 4.5, "ter": 0.5, "ins": 1, "del": 0.5, "sub": 0.5, "shift": 0, "lines": 2}
    assert row == {"output": "output", **expected}


@pytest.mark.parametrize(
    ("name", "variant", "folder", "references", "sari"),
    [  # from EASSE, and from the paper's Table 1
        ("turkcorpus_test", "paper", "WikiLarge", 8, 37.27),
        ("turkcorpus_test", "easse", "WikiLarge", 8, 36.95),
        ("asset_test", "easse", "WikiLarge", 10, 36.90),
        ("pwkp_test", "easse", "WikiSmall", 1, 40.44),
        ("hsplit_test", "easse", "WikiLarge", 4, None),
    ],
)
def test_public_test_sets_by_name(
    command, shared, monkeypatch, tmp_path, name, variant, folder, references, sari
):
    monkeypatch.setenv("DRESS_DATA", str(shared))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    output = shared / f"mirror/XingxingZhang/dress/all-system-output/{folder}/test/Dress-Ls"
    flags = ["--test-set", name, "--variant", variant, "--outputs", output, "--json"]
    [row] = json.loads(command("score", *flags).out)
    assert f"sari|variant:{variant}|refs:{references}|" in row["signature"]
    assert sari is None or row["sari"] == approx(sari, abs=0.005)


def test_comparing_files_imports_no_slow_library(corpus):
    arguments = ["compare", *TEST_SET, "--outputs", "good", "--baseline", "poor"]
    code = f"import sys, dress.cli.main as m; m.main({arguments}); print(*sys.modules)"
    printed = run([sys.executable, "-c", code], env={"PYTHONPATH": ROOT}).stdout
    assert "SARI" in printed
    assert not {"torch", "scipy", "pandas", "pydantic", "requests"} & set(printed.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("ab", ["a", "b"], [["a", "b"]]), "sources must be a list of strings"),
        ((["a", "b"], ["a"], [["a", "b"]]), "outputs has 1 lines but sources has 2"),
        ((["a", "b"], ["a", None], [["a", "b"]]), r"outputs\[1\] must be a string"),
        ((["a", "b"], ["a", "b"], "ab"), "references must be a list"),
        ((["a", "b"], ["a", "b"], ["ab", "cd"]), r"pass \[references\]"),
        ((["a", "b"], ["a", "b"], [["a"], ["b"]]), "Transpose"),
        ((["a", "b"], ["a", "b"], [["a", "b"], ["c"]]), r"references\[1\] has 1 lines"),
        ((["a"], ["a"], []), "references is empty"),
        (([], [], [[]]), "sources is empty"),
    ],
)
def test_the_function_refuses_misshapen_input(arguments, message):
    with pytest.raises(UserError, match=message):
        dress.score(*arguments)


def test_the_function_takes_open_files(corpus):
    with open("good", encoding="utf-8") as outputs:
        scores = dress.score(iter(corpus.source), outputs, [tuple(corpus.ref0)], variant="paper")
    assert scores == dress.score(corpus.source, corpus.good, [corpus.ref0], variant="paper")


@pytest.mark.parametrize("flags", [["--outputs", "-"], []])
def test_outputs_come_from_a_pipe(results, flags):
    command = [sys.executable, "-m", "dress", "score", *TEST_SET, *flags, "--json"]
    printed = run(command, env={"PYTHONPATH": ROOT}, stdin=Path("good").read_text()).stdout
    assert json.loads(printed) == [results("score", "--outputs", "good")[0] | {"output": "-"}]


def test_a_pipe_is_read_once_and_must_bring_something(command, corpus, monkeypatch):
    assert "Only one" in command("score", *TEST_SET, "--outputs", "-", "-", status=2).err
    Path("nothing").touch()
    with open("nothing") as nothing:
        monkeypatch.setattr(sys, "stdin", nothing)
        assert "--outputs" in command("edits", "--source", "source", status=2).err


def test_the_manuals_perfect_outputs_score_as_it_says():
    manual = (ROOT / "docs/scores.md").read_text()
    section = manual.split("### Why a perfect output")[1].split("###")[0]
    _, _, *rows = (line.split(" | ") for line in section.splitlines() if line.startswith("|"))
    assert len(rows) == 3
    for source, output, sari, _ in rows:
        assert f"{dress.score([source[2:]], [output], [[output]])['sari']:.2f}" == sari
