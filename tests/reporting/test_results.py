"""Every table, figure and the report of one small scenario with awkward text in it."""

import contextlib
import csv
import json
import shutil
import statistics
from pathlib import Path

import matplotlib
import pytest

from dress.evaluation.ratings.sheets import sample
from dress.evaluation.ratings.study import QUESTIONS, Item, Rating, Study, write_study
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.provenance.checksums import hash_file
from dress.reporting.planned import printed
from dress.stages import figure as figure_stage
from dress.stages import report as report_stage
from dress.stages import table as table_stage
from dress.text.reading import read_lines
from dress.text.writing import write_lines
from tests.browsers import chromium, until
from tests.reporting.typesetting import typeset
from tests.support import TINY, make_job, run, skip_outside_ci

MINE = r"=Mine $\frac{ & 中 <i>"
SCRIPT = "</script><script>document.title='run'</script> <!--"
SOURCES = [
    "The large vessel sank near the old harbour.",
    "Prices rose by 50% & fell by_half later on.",
    "The physician examined the small child.",
]
REFERENCES = ["The big ship sank.", "Prices rose and fell.", "The doctor saw the child."]
OUTPUTS = ["The large ship sank near the harbour.", SCRIPT, "The doctor saw the child."]


def generated_study():
    """Two raters who agree; MINE gets 2, 2 and 1, and DRESS-LS 5, 5 and 5."""
    scores = {MINE: (2, 2, 1), "DRESS-LS": (5, 5, 5)}
    items = {
        f"{name}{line}": Item(line=line, systems=[name]) for name in scores for line in (1, 2, 3)
    }
    ratings = [
        Rating(
            item=key,
            rater=rater,
            scores=dict.fromkeys(QUESTIONS, scores[item.systems[0]][item.line - 1]),
        )
        for key, item in items.items()
        for rater in (1, 2)
    ]
    return Study(seed=1, systems=list(scores), items=items, ratings=ratings)


class Built:
    def __init__(self, folder, plan, settings):
        self.folder, self.plan, self.settings = folder, plan, settings

    def path(self, name):
        return self.folder / self.plan.published[f"results/{name}"].path

    def rows(self, table, **wanted):
        with self.path(f"tables/{table}.csv").open(newline="", encoding="utf-8") as file:
            return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]

    def job(self, name, folder, **changes):
        recipe = self.plan.recipes[self.plan.published[f"results/{name}"].artifact]
        inputs = {role: self.folder / link.path for role, link in recipe.inputs.items()}
        return make_job(folder, recipe.settings | changes, inputs, extensions=recipe.extensions)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenario")
    for name, lines in {"source": SOURCES, "reference": REFERENCES, "mine": OUTPUTS}.items():
        write_lines(folder / name, lines)
    write_study(folder / "ratings.json", generated_study())
    own = {"complex": str(folder / "source"), "simple": str(folder / "reference")}
    settings = {
        "scenario": r"100% $\odd{",
        "corpora": {"tiny": {"further_tests": {"own": own}}},
        "seeds": [1, 2],
        "decode": {"eta": [0.1, 1.0]},
        "outputs": {MINE: {"tiny.own": "mine"}},
        "report": {"examples": {"indices": [0, 1, 9]}, "ratings": {"tiny.own": "ratings.json"}},
    }
    with contextlib.chdir(folder):
        plan = plan_from_files([TINY], settings)
        for recipe in plan.recipes.values():
            build(recipe, plan.settings, threads=1)
    return Built(folder, plan, settings)


def test_metrics_and_table1_show_the_mean_over_seeds(built):
    metrics = json.loads(built.path("metrics.json").read_bytes())
    assert list(metrics) == ["tiny", "tiny.own"]
    assert list(metrics["tiny.own"]) == ["Copy", "Truncate", MINE, "EncDecA", "DRESS", "DRESS-LS"]
    inputs = built.job("metrics.json", built.folder / "scratch").inputs
    scores = [inputs[f"score/tiny/DRESS/seed {seed}"] / "scores.json" for seed in (1, 2)]
    entry, [row] = metrics["tiny"]["DRESS"], built.rows("table1", Dataset="tiny", System="DRESS")
    for metric in ("bleu", "fkgl", "sari"):
        values = [json.loads(path.read_bytes())["easse"][metric] for path in scores]
        assert entry[metric] == entry["easse"][metric] == pytest.approx(sum(values) / 2)
        assert [seed[metric] for seed in entry["easse"]["seeds"].values()] == values
        assert row[metric.upper()] == f"{entry[metric]:.2f}"
        assert row[f"{metric.upper()} sd"] == f"{statistics.stdev(values):.2f}"
        assert entry["easse"]["signatures"][metric] in row["Signatures"]


def test_all_tables_compile_and_name_their_scenario_and_remark(built, tmp_path):
    paths = [built.path(path[8:]) for path in built.plan.published if path.endswith(".tex")]
    assert len(paths) == 9
    assert "Scenario: 100% $\\odd{" in typeset(tmp_path, [path.read_text() for path in paths])
    for path in paths:
        for file in (path, path.with_suffix(".md"), path.with_suffix(".csv")):
            assert "100" in file.read_text()
            assert "generated by a grammar" in file.read_text()


@pytest.mark.parametrize(("table", "figure"), [("table1", "23.21"), ("table4", "8.53")])
def test_a_printed_row_is_labelled_as_published(built, tmp_path, table, figure):
    job = built.job(f"tables/{table}.md", tmp_path, published={"tiny": printed(table)["newsela"]})
    table_stage.run(job)
    lines = (job.out / f"{table}.md").read_text().splitlines()
    [row] = [line for line in lines if "DRESS (published)" in line]
    assert "printed in the paper" in row
    assert figure in row


def test_table2_shows_collected_ratings_with_tests_and_agreement(built):
    mine, dress, alpha = built.rows("table2")
    assert (mine["Origin"], mine["All"], mine["All significance"]) == ("your output", "1.67", "**")
    assert (dress["Origin"], dress["All"], dress["All significance"]) == (
        "trained here",
        "5.00",
        "",
    )
    assert (alpha["System"], alpha["Fluency"]) == ("Krippendorff's alpha", "1.00")


def test_table2_gives_no_system_the_ratings_of_other_outputs(built, tmp_path):
    [old] = {row["Ratings"] for row in built.rows("table2")}
    assert "unchecked" in old
    names = ["DRESS-LS", "DRESS.seed2", "Truncate"]
    rated = {name: read_lines(built.path(f"outputs/tiny.own/{name}.txt")) for name in names}
    for name in names[:2]:
        rated[name][1] = "What it wrote before it was trained again."
    key, _ = sample(SOURCES, rated | {MINE: OUTPUTS}, 3, seed=1, lowercase=True)
    ratings = [Rating(item=item, rater=1, scores={"Fluency": 4}) for item in key.items]
    write_study(tmp_path / "new.json", key.model_copy(update={"ratings": ratings}))
    settings = built.settings | {"report": {"ratings": {"tiny.own": str(tmp_path / "new.json")}}}
    with contextlib.chdir(built.folder):
        later = Built(built.folder, plan_from_files([TINY], settings), settings)
        recipe = later.plan.recipes[later.plan.published["results/tables/table2.md"].artifact]
        build(recipe, later.plan.settings, threads=1)
    *rows, _ = later.rows("table2")
    assert {row["System"].removeprefix("'"): row["Origin"] for row in rows} == {
        "DRESS-LS (earlier outputs)": "rated here",
        "DRESS.seed2 (earlier outputs)": "rated here",
        "Truncate": "baseline",
        MINE: "your output",
    }
    assert rows[0]["Ratings"].endswith("1 to 5, tested against DRESS-LS (earlier outputs)")


def test_table3_has_the_chosen_sentences_with_substitutions_in_bold(built):
    chosen = [(row["Dataset"], row["Index"]) for row in built.rows("table3", System="Complex")]
    assert chosen == [
        ("tiny", "0"),
        ("tiny", "1"),
        ("tiny", "9"),
        ("tiny.own", "0"),
        ("tiny.own", "1"),
    ]
    assert "The large **ship** sank near the harbour." in built.path("tables/table3.md").read_text()
    assert r"The large \textbf{ship} sank" in built.path("tables/table3.tex").read_text()


def test_table4_and_the_dataset_table_match_counts_by_hand(built):
    [copy] = built.rows("table4", Dataset="tiny.own", System="Copy")
    assert (copy["Len"], copy["TER"]) == (f"{(8 + 9 + 6) / 3:.1f}", "0.00")
    [own] = built.rows("datasets", Dataset="tiny.own")
    # The references have 5, 5 and 6 tokens, of which 3, 4 and 4 are in their source.
    assert (own["Pairs"], own["Simple length"]) == ("3", "5.3")
    assert (own["Simple vocab"], own["Copied %"]) == ("13", f"{100 * 11 / 16:.1f}")


def test_significance_is_against_dress_ls(built):
    rows = {row["System"]: row for row in built.rows("significance", Dataset="tiny", Metric="BLEU")}
    copy, baseline = rows["Copy"], rows["DRESS-LS"]
    assert (baseline["Delta"], baseline["p"]) == ("", "")
    assert float(copy["Low"]) < float(copy["Score"]) < float(copy["High"])
    assert float(copy["Delta"]) == pytest.approx(
        float(copy["Score"]) - float(baseline["Score"]), abs=0.011
    )
    assert 0 < float(copy["Delta low"]) < float(copy["Delta"]) < float(copy["Delta high"])
    assert copy["p"] == f"{2 / 101:.3f}"  # none of the 100 resamples favours the baseline


def test_the_sweep_marks_its_highest_sari(built):
    rows = built.rows("sweep")
    assert [row["Setting"] for row in rows] == ["decode.eta=0.1", "decode.eta=1.0"]
    [best] = built.rows("sweep", Best="best")
    assert (
        float(best["SARI"])
        == max(float(row["SARI"]) for row in rows)
        > min(float(row["SARI"]) for row in rows)
    )


def test_every_figure_is_a_pdf_and_a_png_with_text_as_text(built):
    for name in report_stage.FIGURES:
        assert built.path(f"figures/{name}.png").read_bytes().startswith(b"\x89PNG")
        assert built.path(f"figures/{name}.pdf").read_bytes().startswith(b"%PDF")
    if not shutil.which("pdftotext"):
        skip_outside_ci("needs pdftotext")
    shown = run(["pdftotext", built.path("figures/scores.pdf"), "-"]).stdout
    assert r"=Mine $\frac{ & [U+4E2D] <i>" in shown


def test_figures_and_the_report_are_the_same_bytes_again(built, tmp_path):
    job = built.job("figures/edits.pdf", tmp_path, figures=["edits"])
    with matplotlib.rc_context({"font.family": "serif"}):
        figure_stage.run(job)
    report_stage.run(built.job("report.html", tmp_path))
    for name in ("figures/edits.pdf", "figures/edits.png", "report.html"):
        assert hash_file(job.out / Path(name).name) == hash_file(built.path(name))
    assert str(built.folder) not in built.path("report.html").read_text()


@pytest.fixture(scope="module")
def page(built):
    with chromium(built.folder / "downloads") as browser:
        page = browser.new_page()
        problems = []
        page.on("pageerror", problems.append)
        page.on("requestfailed", problems.append)
        page.goto(built.path("report.html").as_uri())
        yield page
        assert problems == []


def test_the_report_shows_tables_figures_and_text_as_text(page):
    assert page.title() == r"DRESS: 100% $\odd{"
    assert MINE in page.inner_text("#table1")
    assert SCRIPT in page.inner_text("#table3")
    widths = page.eval_on_selector_all("figure img", "all => all.map(each => each.naturalWidth)")
    assert len(widths) == len(report_stage.FIGURES)
    assert all(widths)


def test_the_browser_marks_searches_and_sorts(page):
    def order():
        return page.locator(".sentence tr:first-child th").all_inner_texts()

    page.select_option("#test-set", index=1)
    page.select_option("#system", f"{MINE} (your output)")
    first = page.locator(".sentence").first
    assert first.locator("del").all_inner_texts() == ["vessel", "old"]
    assert first.locator("ins").all_inner_texts() == ["ship"]
    page.select_option("#order", label="highest SARI first")
    assert order()[0] == "Sentence 2"
    falling = [float(cell) for cell in page.locator(".sentence .number").all_inner_texts() if cell]
    assert falling == sorted(set(falling), reverse=True)
    page.select_option("#order", label="lowest SARI first")
    assert order()[-1] == "Sentence 2"
    page.fill("#search", "<SCRIPT>")
    assert order() == ["Sentence 1"]
    assert page.inner_text("#found") == "1 of 3 sentences."


def test_the_browser_sorts_by_a_further_metric(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in {"source": SOURCES, "reference": REFERENCES, "mine": OUTPUTS}.items():
        write_lines(tmp_path / name, lines)
    write_lines(tmp_path / "ideas.py", ["def kept(s, o, r):", "    return [0.5, 0.75, 0.125]"])
    settings = {
        "datasets": ["own"],
        "systems": [],
        "corpora": {"own": {"test": {"complex": "source", "simple": "reference"}}},
        "outputs": {"Mine": {"own": "mine"}},
        "extensions": {"metrics": {"kept": "ideas.py:kept"}},
        "evaluate": {"metrics": ["sari", "kept"]},
    }
    plan = plan_from_files([], settings)
    for recipe in plan.recipes.values():
        build(recipe, plan.settings, threads=1)
    other = page.context.new_page()
    other.goto((tmp_path / plan.published["results/report.html"].path).as_uri())
    other.select_option("#system", "Mine (your output)")
    for label, expected in [
        ("lowest kept", "201"),
        ("highest kept", "102"),
        ("highest SARI", "201"),
    ]:
        other.select_option("#order", label=f"{label} first")
        headings = other.locator(".sentence tr:first-child th").all_inner_texts()
        assert "".join(heading[-1] for heading in headings) == expected
    shown = other.locator(".sentence tr:last-child td:last-child").all_inner_texts()
    assert shown == ["0.125", "0.500", "0.750"]
    other.close()


def test_the_audit_trail_leads_from_a_table_to_the_users_file(built, page):
    names = page.eval_on_selector_all("#audit details", "all => all.map(each => each.id)")
    links = page.eval_on_selector_all("main a", "all => all.map(each => each.hash.slice(1))")
    assert len(names) == len(set(names))
    assert set(links) == set(names)
    page.click("#table1 .notes a")
    page.click("#audit details:target dd:has-text('=Mine') a")
    page.click("#audit details:target dd:has-text('output:') a")
    page.wait_for_selector(
        f"#audit details:target dd:has-text('{hash_file(built.folder / 'mine')}')"
    )


def test_search_marks_its_hits_even_across_a_change(page):
    page.select_option("#test-set", index=1)
    page.select_option("#system", f"{MINE} (your output)")
    for typed, marks in [
        ("LARGE ship", ["large", " ", "ship"]),
        ("50% &", ["50% &"]),
        ("the small", ["the small"]),
        (".*", []),
        ("", []),
    ]:
        page.fill("#search", typed)
        assert page.locator("mark").all_text_contents() == marks


def test_back_returns_to_the_place_and_the_search_that_were_left(built, page):
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    link = other.evaluate_handle(
        """[...document.querySelectorAll("#audit a")].findLast((link) =>
          link.closest("details").compareDocumentPosition(byId(link.hash.slice(1))) & 2)"""
    )
    link.evaluate("link => link.closest('details').open = true")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()  # opens an artifact further up
    other.go_back()
    until(lambda: abs(link.bounding_box()["y"] - top) < 2)

    other.select_option("#test-set", index=1)
    other.fill("#search", "ship")
    other.goto(built.path("figures/scores.png").as_uri())
    other.go_back()
    assert other.inner_text("#found") == "1 of 3 sentences."
    other.close()


def test_no_table_is_cut_off_at_a_phones_width(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.eval_on_selector_all(".table", "all => all.forEach(each => each.open = true)")
    cut = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert page.eval_on_selector_all("html, .wide, .sentence", cut) == 0
    title = "cell => getComputedStyle(cell, '::before').content"
    assert page.eval_on_selector("#table1 td.number", title) == '"BLEU"'
