import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import alignment as benchmark
from dress.cli.main import main
from dress.config.alignment import Align
from dress.data.alignment.aligner import MAX_SENTENCES, WORDING_ONLY, align, read_document
from dress.errors import UserError
from dress.stages import align as stage
from dress.stages import fetch as fetch_stage
from dress.text.reading import read_lines
from dress.text.writing import write_lines
from tests.support import make_job, skip_outside_ci

COMPLEX = [
    "The harbour was constructed in 1820 by local fishermen.",
    "Its lighthouse, which burned whale oil for decades, now houses a maritime museum.",
    "Geologists dispute the age of the surrounding cliffs.",
    "A ferry departs for the islands every morning.",
    "The crossing takes roughly three hours in calm weather.",
]
SIMPLE = [
    "Local fishermen built the harbour in 1820.",
    "Its lighthouse burned whale oil for decades.",
    "It now houses a maritime museum.",
    "Bring your own lunch!",
    "A ferry leaves for the islands every morning, and the crossing takes three hours.",
]
LINKS = [([0], [0]), ([1], [1, 2]), ([3, 4], [4])]


def indices(hard, easy, **settings):
    return [(link.complex, link.simple) for link in align(hard, easy, Align(**settings))]


def test_splits_and_merges_are_found_and_the_rest_left_out():
    assert indices(COMPLEX, SIMPLE) == LINKS


def test_order_may_differ():
    assert indices(COMPLEX[3::-3], [SIMPLE[0], COMPLEX[3]]) == [([1], [0]), ([0], [1])]


def test_a_repeated_sentence_is_neither_a_split_nor_a_merge():
    assert indices(COMPLEX[:1] * 2, COMPLEX[:1]) == indices(COMPLEX[:1], COMPLEX[:1] * 2)
    assert indices(COMPLEX[:1] * 2, COMPLEX[:1]) == [([0], [0])]


def test_short_unrelated_openings_are_not_linked():
    assert indices(["The harbour", *COMPLEX[1:]], ["The ferry", SIMPLE[3]]) == []
    assert indices(["It is the end."], ["The cat sat."]) == []


def test_text_without_full_stops_is_not_taken_for_headings():
    assert indices(["the old harbour was constructed in 1820"], ["harbour built in 1820"]) != []


documents = st.lists(st.sampled_from([*COMPLEX, *SIMPLE, "", "?", "the", "海"]), max_size=8)


@given(documents, documents, st.sampled_from([0, 0.3]))
def test_links_are_disjoint_and_one_side_is_single(hard, easy, threshold):
    links = align(hard, easy, Align(threshold=threshold))
    for side, sentences in enumerate((hard, easy)):
        used = [index for link in links for index in link[side]]
        assert len(used) == len(set(used))
        assert all(sentences[index] for index in used)
    assert all(min(map(len, link[:2])) == 1 and threshold <= link.score <= 1 for link in links)


@pytest.fixture(scope="module")
def articles(shared):
    return benchmark.read_articles(shared / benchmark.ARTICLES)


def test_held_out_f1_is_above_the_baseline(articles):
    plain = benchmark.f1(benchmark.cross_validate(benchmark.baseline, articles))
    assert benchmark.f1(benchmark.cross_validate(benchmark.ours, articles)) > plain + 3


def test_the_baseline_is_the_one_measured_for_this_file(articles):
    counts = [benchmark.count(benchmark.baseline([]), article, 0.32) for article in articles]
    assert list(map(sum, zip(*counts, strict=True))) == [268, 333, 322]


def test_the_shipped_weights_are_those_that_the_benchmark_fits(articles):
    assert benchmark.fit_weights(articles) == pytest.approx(WORDING_ONLY, abs=0.01)


def run_stage(tmp_path, hard, easy, suffixes=(".txt", ".txt"), align=None, **inputs):
    settings = {"align": align or {}, "complex_suffix": suffixes[0], "simple_suffix": suffixes[1]}
    job = make_job(tmp_path, settings, {"complex": hard, "simple": easy, **inputs})
    stage.run(job)
    pairs = list(map(json.loads, read_lines(job.out / "pairs.jsonl")))
    return pairs, json.loads((job.out / "report.json").read_text())


def test_the_stage_reports_what_it_leaves_out(tmp_path, caplog):
    folder = tmp_path / "documents"
    files = {
        "port town.txt": [" ".join(COMPLEX)],
        "port town.easy.TXT": SIMPLE,
        "swapped.txt": COMPLEX,
        "swapped.easy.txt": ["Bees make honey from nectar."],
        "lonely.easy.txt": SIMPLE,
        "._port town.txt": ["\0"],
        "nested/lonely.txt": COMPLEX,
    }
    for name, lines in files.items():
        write_lines(folder / name, lines)
    pairs, report = run_stage(tmp_path, folder, folder, (".txt", ".easy.txt"))
    assert [pair["document"] for pair in pairs] == ["port town"] * 3
    assert (pairs[1]["complex"], pairs[1]["simple"]) == (COMPLEX[1], " ".join(SIMPLE[1:3]))
    assert report["links"] == {"one to one": 1, "split": 1, "merge": 1}
    assert report["mismatched"] == {"swapped": 0}
    assert report["without_partner"] == {"complex": [], "simple": ["lonely"]}
    assert "belong together (1): swapped" in caplog.text


@pytest.mark.parametrize(("name", "message"), [("b.txt", "both suffixes"), ("a.md", "no simple")])
def test_folders_without_a_pair_are_refused(tmp_path, name, message):
    write_lines(tmp_path / "hard/a.txt", COMPLEX)
    write_lines(tmp_path / "easy" / name, SIMPLE)
    with pytest.raises(UserError, match=message):
        run_stage(tmp_path, tmp_path / "hard", tmp_path / "easy")


def test_the_misfiled_articles_of_onestopenglish_are_found(tmp_path, shared):
    levels = shared / "corpora/onestopenglish/Texts-SeparatedByReadingLevel"
    _, report = run_stage(
        tmp_path, levels / "Adv-Txt", levels / "Ele-Txt", ("-adv.txt", "-ele.txt")
    )
    assert list(report["mismatched"]) == ["Royal Baby", "WNL Arctic Ramadan", "WNL The millenials"]
    assert report["documents"] == 147


def test_embeddings_find_a_paraphrase_without_shared_words(tmp_path):
    name = "sentence-transformers/all-MiniLM-L6-v2"
    fetch = make_job(
        tmp_path / "fetch", {"library": "huggingface", "model": name, "revision": None}
    )
    try:
        fetch_stage.run(fetch)
    except UserError as error:
        skip_outside_ci(str(error))
    hard = [COMPLEX[0], "The physician purchased an automobile.", *COMPLEX[1:]]
    easy = [SIMPLE[0], "The doctor bought a car.", *SIMPLE[1:]]
    write_lines(tmp_path / "hard/a.txt", hard)
    write_lines(tmp_path / "easy/a.txt", easy)
    folders, model = (tmp_path / "hard", tmp_path / "easy"), fetch.out / "model"
    pairs, _ = run_stage(tmp_path, *folders, align={"embeddings": name}, embeddings=model)
    assert (pairs[1]["complex"], pairs[1]["simple"]) == (hard[1], easy[1])
    assert ([1], [1]) not in indices(hard, easy)


def test_wrapped_lines_are_joined_but_headings_are_not(tmp_path):
    lines = [
        "The Harbour",
        "It was built by",
        "Ada Marsh, who",
        "lived here. It is old.",
        "",
        "end",
    ]
    write_lines(tmp_path / "a.txt", lines)
    expected = ["The Harbour", "It was built by Ada Marsh, who lived here.", "It is old.", "end"]
    assert read_document(tmp_path / "a.txt") == expected


def command(tmp_path, hard, easy, *flags):
    write_lines(tmp_path / "hard.txt", hard)
    write_lines(tmp_path / "easy.txt", easy)
    files = ["--complex", str(tmp_path / "hard.txt"), "--simple", str(tmp_path / "easy.txt")]
    return main(["align", *files, *flags])


def test_the_command_prints_pairs(tmp_path, capsys):
    assert command(tmp_path, [" ".join(COMPLEX).replace(" was ", "\twas ")], SIMPLE) == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert [row[:2] for row in rows[:1]] == [[COMPLEX[0], SIMPLE[0]]]
    assert len(rows) == 3


def test_presplit_indices_are_line_numbers(tmp_path, capsys):
    assert command(tmp_path, ["", *COMPLEX], SIMPLE, "--presplit", "--json") == 0
    links = json.loads(capsys.readouterr().out)
    assert [(link["complex"], link["simple"]) for link in links] == [
        ([index + 1 for index in hard], easy) for hard, easy in LINKS
    ]


def test_an_empty_document_has_no_links(tmp_path, capsys):
    assert command(tmp_path, COMPLEX, [], "--json") == 0
    printed = capsys.readouterr()
    assert printed.out == "[]\n"
    assert "may not belong together" in printed.err


@pytest.mark.parametrize(
    ("sentences", "flags", "message"),
    [
        (MAX_SENTENCES + 1, [], "hard.txt has more than 3,000"),
        (1, ["--threshold=2"], "--threshold"),
    ],
)
def test_the_command_refuses(tmp_path, capsys, sentences, flags, message):
    assert command(tmp_path, ["It rained. " * sentences], SIMPLE, *flags) == 2
    assert message in capsys.readouterr().err
