"""The tutorial's files are written and its commands are run, in the order of the page."""

import csv
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import yaml

from dress.config.load import read_yaml
from dress.stages.planning.keys import TRAININGS
from dress.text.reading import read_lines
from dress.text.writing import write_lines
from tests.reporting.typesetting import pdf_text, require_latex
from tests.support import ROOT, TINY, copy_run, dress, jobs_in, run


def write_own_files(folder):
    """The generated corpus stands in for the reader's."""
    [prepared] = folder.glob("results/store/prepare-*")
    train, test = (
        [read_lines(prepared / split / f"{side}.txt") for side in ("source", "target")]
        for split in ("train", "test")
    )
    write_lines(folder / "train.tsv", map("\t".join, zip(*train, strict=True)))
    for name, lines in zip(("test.complex", "test.simple", "rival"), [*test, test[1]], strict=True):
        write_lines(folder / f"{name}.txt", lines)


def watch(folder, command):
    """Its result, and a status from a moment at which a training had an epoch behind it."""
    seen = None
    with ThreadPoolExecutor() as pool:
        result = pool.submit(run, ["bash", "-ec", command], cwd=folder)
        while not (seen or result.done()):
            status = json.loads(dress("status", "--json", cwd=folder).stdout)
            trained = (job for job in status["jobs"] if job.get("training", {}).get("epoch"))
            is_study = status["scenario"] == "study" and status["counts"]["running"]
            seen = status if is_study and any(trained) else time.sleep(2)
    return result.result(), seen


def test_the_tutorial_works_as_written(tiny_run, tmp_path):
    require_latex()
    page = (ROOT / "docs/tutorial.md").read_text()
    (_, setup), *blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    folder = tmp_path / run(["bash", "-ec", f"{setup}pwd"], cwd=tmp_path).stdout.splitlines()[-1]

    # The tests' small scenario stands in for the demo, and its store spares the other trainings.
    tiny = read_yaml(TINY)
    demo = tiny | {"datasets": ["demo"], "corpora": {"demo": tiny["corpora"]["tiny"]}}
    (folder / "config/demo.yaml").write_text(yaml.dump(demo))
    write_own_files(copy_run(tiny_run, folder))

    results = []
    for language, text in blocks:
        if language != "sh":
            (folder / text.partition("\n")[0][2:]).write_text(text)
        elif "study.yaml" in text:
            studied, during = watch(folder, text)
        else:
            results.append(run(["bash", "-ec", text], cwd=folder))
    trained, planned, status, _ = results
    assert re.search(r"\| *words", trained.stdout) and "valid_brevity" in trained.stdout
    assert jobs_in(planned).keys() & TRAININGS == {"reinforce"}
    assert "the code in ideas.py changed" in planned.stdout + planned.stderr

    assert [jobs_in(studied)[stage] for stage in ("lm", "pretrain", "reinforce")] == [2, 4, 4]
    assert during["is_going"] and during["counts"]["waiting"] and not during["counts"]["failed"]
    assert re.match(r"Scenario study: \d+ done, 0 running, 0 waiting, 0 failed.\n", status.stdout)
    assert (
        len(
            re.findall(
                r"pretrain.learning_rate=.* ± ", (folder / "results/tables/sweep.md").read_text()
            )
        )
        == 2
    )

    printed = pdf_text(folder)
    assert "Scores on our test set." in printed and "paired bootstrap" in " ".join(printed.split())
    with open(folder / "results/tables/main.csv") as file:
        rows = {row["System"]: row for row in csv.DictReader(file)}
    assert list(rows) == ["Copy", "Rival", "Likelihood", "With brevity"]
    assert (rows["Rival"]["BLEU"], rows["Rival"]["BLEU significance"]) == ("100.0", "*")
    assert r"\textbf{100.0}" in (folder / "results/tables/main.tex").read_text()
