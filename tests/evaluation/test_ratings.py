"""From export to Table 2's numbers. All ratings here are generated, except ASSET's."""

import csv
import json
import random
from pathlib import Path

import krippendorff
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from dress.errors import UserError
from dress.evaluation.ratings.sheets import import_sheets
from dress.evaluation.ratings.study import Item, Study, fingerprint, read_key, read_ratings
from dress.evaluation.ratings.summary import interval_alpha, summarize_study
from dress.text.writing import write_lines
from tests.browsers import chromium

EXPORT = ("ratings", "export", "--source", "source", "--outputs", "DRESS-LS=good", "poor", "ref0")
KEY, RATINGS = Path("ratings/key.json"), Path("ratings/ratings.json")
SHEET, FORM = Path("ratings/for-raters/sheet.csv"), Path("ratings/for-raters/form.html")
ASPECTS = ["fluency", "adequacy", "simplicity"]
AWKWARD = ["=1+1", "<script>document.title = 'run'</script>", '{{ 7 }} % & _ \\ { "é"; x', ""]


def read_sheet(path=SHEET):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(name, rows, encoding="utf-8", above="", **dialect):
    with open(name, "w", encoding=encoding, newline="") as file:
        file.write(above)
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return name


def filled(seed):
    generator = random.Random(seed)
    return [row | {aspect: generator.randint(1, 5) for aspect in ASPECTS} for row in read_sheet()]


@pytest.fixture
def exported(command, corpus):
    command(*EXPORT, "--sentences", 12)
    return read_key(KEY)


@pytest.fixture
def awkward(command, corpus):
    write_lines(Path("odd"), AWKWARD)
    write_lines(Path("four"), ["@one", "two", "three", "four"])
    command("ratings", "export", "--source", "four", "--outputs", "odd")


def test_the_sheet_is_blind_and_shuffled_and_the_key_unlocks_it(exported, corpus):
    files = {"DRESS-LS": corpus.good, "poor": corpus.poor, "ref0": corpus.ref0}
    rows = read_sheet()
    for row in rows:
        item = exported.items[row["item"]]
        assert row["original"] == corpus.source[item.line - 1].replace(" .", ".")
        assert {files[name][item.line - 1].replace(" .", ".") for name in item.systems} == {
            row["rewrite"]
        }
    items = list(exported.items.values())
    assert len({(item.line, name) for item in items for name in item.systems}) == 12 * 3
    assert len({(row["original"], row["rewrite"]) for row in rows}) == len(rows) < 12 * 3
    first_shown = {item.line: item.systems[0] for item in reversed(items)}
    assert set(first_shown.values()) == set(files)
    assert list(first_shown) not in (sorted(first_shown), sorted(first_shown, reverse=True))
    assert not any(name in path.read_text() for name in files for path in (SHEET, FORM))


def test_an_export_repeats_by_seed_and_never_overwrites(exported, command):
    command(*EXPORT, "--sentences", 12, "--out", "same")
    command(*EXPORT, "--sentences", 12, "--out", "other", "--seed", 2)
    assert read_key(Path("same/key.json")) == exported
    assert not read_key(Path("other/key.json")).items.keys() & exported.items.keys()
    assert "key.json exists" in command(*EXPORT, status=2).err
    KEY.unlink()
    assert "sheet.csv exists" in command(*EXPORT, status=2).err
    assert not KEY.exists()


def test_a_runs_results_need_only_their_folder(command, corpus):
    for name in ("Copy", "Truncate", "DRESS", "DRESS.seed2", "Hybrid (released)"):
        write_lines(Path(f"run/{name}.txt"), corpus.source)
    export = ["ratings", "export", "--results", "run"]
    command(*export, "--outputs", "Reference=ref0")
    assert set(read_key(KEY).systems) == {"DRESS", "Hybrid (released)", "Reference"}
    command(*export, "--systems", "Copy", "DRESS.seed2", "--out", "chosen")
    assert read_key(Path("chosen/key.json")).systems == ["Copy", "DRESS.seed2"]
    assert "Did you mean 'DRESS'?" in command(*export, "--systems", "dres", status=2).err
    assert "Two systems" in command(*export, "--outputs", "DRESS=good", status=2).err
    assert "has no Copy.txt" in command("ratings", "export", "--results", ".", status=2).err


def test_a_dot_in_a_name_makes_no_seed_or_arm(command, corpus):
    systems = ["GPT-4", "GPT-4.1", "GPT-4.mini", "T5-1.1"]
    labelled = ["T5-1.1.seed2", "T5-1.1.decode.eta=0.1", "T5-1.1.decode.eta=0.1.seed2"]
    for name in ("Copy", *systems, *labelled):
        write_lines(Path(f"run/{name}.txt"), corpus.source)
    command("ratings", "export", "--results", "run")
    assert sorted(read_key(KEY).systems) == systems


def test_one_case_for_all_keeps_raters_blind(command, corpus):
    write_lines(Path("poor"), ["PERSON@1 left .", *map(str.lower, corpus.poor[1:])])
    assert "--lowercase" in command(*EXPORT, "--out", "telling").err
    assert not command(*EXPORT, "--lowercase").err
    assert all((row["original"] + row["rewrite"]).islower() for row in read_sheet())
    assert read_key(KEY).has_rated("DRESS-LS", corpus.good)


def test_the_key_knows_the_rated_outputs_in_any_spelling(exported, corpus):
    assert exported.has_rated("poor", corpus.poor)
    assert not exported.has_rated("poor", corpus.good)
    assert not exported.has_rated("poor", corpus.poor[:1])
    assert fingerprint("it -lrb- '' a/b '' -rrb- is n't .") == fingerprint("It (“a/b”) isn’t.")
    assert fingerprint("It rained, we left.") != fingerprint("It rained. We left.")


def test_a_key_without_fingerprints_imports_to_the_same_format(exported, command):
    stored = json.loads(KEY.read_text())
    for item in stored["items"].values():
        del item["fingerprint"]
    KEY.write_text(json.dumps(stored))
    command("ratings", "import", save("a.csv", filled(1)))
    assert json.loads(RATINGS.read_text()) | {"ratings": []} == stored


def test_one_sheet_under_two_names_is_not_two_raters(exported, command):
    rows = filled(1)
    first, named = save("a.csv", rows), [row | {"rater": "r1"} for row in rows]
    for copy in (rows, rows[::-1], rows[:12], named):
        again = save("a (1).csv", copy, "utf-16", delimiter=";")
        assert "seem to be one sheet" in command("ratings", "import", first, again, status=2).err
    agreeing = save("b.csv", [row | {"rater": "r2"} for row in rows])
    assert "Raters: 2." in command("ratings", "import", again, agreeing).out


def test_text_stays_text_in_the_sheet(awkward):
    rewrites = {row["original"]: row["rewrite"] for row in read_sheet()}
    assert rewrites == {"'@one": "'=1+1", "two": AWKWARD[1], "three": AWKWARD[2], "four": ""}


def test_a_sheet_saved_by_a_spreadsheet_imports_like_a_clean_one(exported):
    rows = filled(1)
    mangled = [
        {
            f" {name.title()}": f"{v},0" if name in ASPECTS else v
            for name, v in reversed(row.items())
        }
        for row in reversed(rows)
    ]
    mangled.insert(3, {})
    save("excel.csv", mangled, "utf-16", above="Ratings;;\r\n;;\r\n", delimiter=";")
    clean = import_sheets(exported, [Path(save("clean.csv", rows))])
    assert import_sheets(exported, [Path("excel.csv")]) == clean
    assert len(clean.ratings) == len(rows)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        *(({"adequacy": bad}, f"is '{bad}'. Give a whole") for bad in (0, 6, 3.5, -1, "nan", "ok")),
        ({"item": "zzzz-001"}, "the key has no item 'zzzz-001'"),
        ({"item": ""}, "ratings, but no item"),
        (None, "in a.csv, row 2"),
    ],
)
def test_a_bad_or_duplicate_row_is_named(exported, command, change, message):
    rows = filled(1)
    rows[3] |= change or rows[0]
    error = command("ratings", "import", save("a.csv", rows), status=2).err
    assert "a.csv, row 5: " in error and message in error
    assert not RATINGS.exists()


def test_raters_are_told_apart_by_name_or_else_by_file(exported, command):
    named_once = filled(1)
    named_once[0]["rater"] = "r1"
    joined = [row | {"rater": name} for name in ("R1", "r2") for row in filled(2)]
    sheets = [save("a.csv", filled(3)), save("b.csv", filled(4)), save("joined.csv", joined)]
    assert "Raters: 4." in command("ratings", "import", *sheets).out
    for again in ("a.csv", save("once.csv", named_once)):
        assert "a duplicate" in command("ratings", "import", *sheets, again, status=2).err
    joined[1]["rater"] = ""
    assert "row 3: no rater" in command("ratings", "import", save("c.csv", joined), status=2).err


def test_gaps_are_reported_and_left_out(exported, command):
    assert "has no ratings" in command("ratings", "import", SHEET, status=2).err
    rows = read_sheet()
    rows[0]["fluency"] = 4
    printed = command("ratings", "import", save("a.csv", rows))
    assert f"empty ratings in {len(rows)} of {len(rows)} rows" in printed.err
    means = summarize_study(read_ratings(RATINGS), "DRESS-LS").means[
        exported.items[rows[0]["item"]].systems[0]
    ]
    assert means == {"Fluency": 4, "Adequacy": None, "Simplicity": None, "All": None}


def test_an_import_may_grow_but_destroys_nothing(exported, command):
    first, second = save("a.csv", filled(1)), save("b.csv", filled(2))
    command("ratings", "import", first)
    assert "exists" in command("ratings", "import", second, status=2).err
    command("ratings", "import", first, second)
    for out in (RATINGS, KEY, Path(first)):
        before = out.read_bytes()
        assert "exists" in command("ratings", "import", second, "--out", out, status=2).err
        assert out.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({}, "is a key, with no ratings"),
        ({"systems": ["renamed"]}, "names a system that is not listed"),
        ({"format_version": 2}, "has format_version 2"),
        ({"ratings": [{"item": "x", "rater": 1, "scores": {}}]}, "'x' is rated but not listed"),
    ],
)
def test_a_wrong_ratings_file_is_refused(exported, change, message):
    RATINGS.write_text(json.dumps(json.loads(KEY.read_text()) | change))
    with pytest.raises(UserError, match=message):
        summarize_study(read_ratings(RATINGS), "DRESS-LS")


def test_means_and_t_tests_equal_those_of_pandas_and_scipy(exported, command):
    sheets = [filled(seed) for seed in range(3)]
    command("ratings", "import", *(save(f"{n}.csv", rows) for n, rows in enumerate(sheets)))
    key = pd.DataFrame({"item": name, **vars(item)} for name, item in exported.items.items())
    table = pd.concat(map(pd.DataFrame, sheets)).merge(key.explode("systems"))
    table["all"] = table[ASPECTS].mean(axis=1)
    summary = summarize_study(read_ratings(RATINGS), "DRESS-LS")
    for aspect in [*ASPECTS, "all"]:
        by_line = table.pivot_table(aspect, "line", "systems")
        for system in ("poor", "ref0"):
            p = stats.ttest_rel(by_line[system], by_line["DRESS-LS"]).pvalue
            assert summary.p_values[system][aspect.title()] == approx(p)
            assert summary.means[system][aspect.title()] == approx(by_line[system].mean())
    assert summary.p_values["DRESS-LS"]["All"] is None
    assert summarize_study(read_ratings(RATINGS), "absent").p_values["poor"]["All"] is None


def test_identical_systems_give_p_1_and_a_released_baseline_is_found(command, corpus):
    command(*EXPORT[:5], "good", "DRESS-LS (released)=good")
    command("ratings", "import", save("a.csv", filled(1)))
    assert set(summarize_study(read_ratings(RATINGS), "DRESS-LS").p_values["good"].values()) == {1}


@given(st.lists(st.lists(st.integers(1, 5), max_size=4), max_size=6))
def test_alpha_equals_that_of_the_krippendorff_package(items):
    items = [[1, 2], *items]
    matrix = np.array([item + [np.nan] * (4 - len(item)) for item in items]).T
    assert interval_alpha(items) == approx(krippendorff.alpha(matrix), abs=1e-9)


def test_alpha_is_undefined_without_pairs_or_variation():
    assert interval_alpha([[1], [2]]) is interval_alpha([[3, 3], [3, 3]]) is None


def test_means_and_agreement_on_the_ratings_of_asset(shared, tmp_path):
    table = pd.read_csv(shared / "mirror/facebookresearch/asset/human_ratings/human_ratings.csv")
    table = table.rename(columns={"original_sentence_id": "item"})
    sheet = table.pivot(index=["item", "worker_id"], columns="aspect", values="rating")
    sheet.to_csv(tmp_path / "asset.csv")
    items = {str(item): Item(line=item, systems=["any"]) for item in table["item"]}
    key = Study(scale=(0, 100), seed=0, systems=["any"], items=items)
    summary = summarize_study(import_sheets(key, [tmp_path / "asset.csv"]), "DRESS-LS")
    assert summary.raters == table["worker_id"].nunique()
    for ours, theirs in zip(ASPECTS, ["fluency", "meaning", "simplicity"], strict=True):
        assert summary.means["any"][ours.title()] == approx(sheet[theirs].mean())
        alpha = krippendorff.alpha(sheet[theirs].unstack("item").to_numpy())
        assert summary.alpha[ours.title()] == approx(alpha)


def test_the_form_works_offline_in_a_browser_and_its_file_imports(awkward, command):
    rows, events = filled(1), []
    with chromium(Path("downloads").resolve()) as browser:
        page = browser.new_page()
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.goto(FORM.resolve().as_uri())
        assert page.title() == "Rate the rewrites"
        assert set(AWKWARD[:3]) < set(page.locator(".output").all_inner_texts())
        page.get_by_label("Your name").fill('=r, "1"')
        page.click("#save")
        for row in rows:
            for aspect in ASPECTS:
                page.check(f"[name='{row['item']} {aspect}'][value='{row[aspect]}']")
        page.reload()
        assert page.inner_text("#progress") == "4 of 4 rated"
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as("saved.csv")
    assert set(events) == {FORM.resolve().as_uri(), "Not yet rated: 4 of 4. Save anyway?"}
    assert read_sheet("saved.csv")[0]["rater"] == '\'=r, "1"'
    command("ratings", "import", "saved.csv")
    assert read_ratings(RATINGS) == import_sheets(read_key(KEY), [Path(save("a.csv", rows))])
