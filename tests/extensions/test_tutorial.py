"""The tutorial's files are written and its commands are run, in the order of the page."""

import re

import yaml

from dress.config.load import read_yaml
from tests.support import ROOT, TINY, copy_run, jobs_in, run


def test_the_tutorial_works_as_written(tiny_run, tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text()
    (_, setup), *blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    folder = tmp_path / run(["bash", "-ec", f"{setup}pwd"], cwd=tmp_path).stdout.splitlines()[-1]

    # The tests' small scenario stands in for the demo, and its store spares the other trainings.
    tiny = read_yaml(TINY)
    demo = tiny | {"datasets": ["demo"], "corpora": {"demo": tiny["corpora"]["tiny"]}}
    (folder / "config/demo.yaml").write_text(yaml.dump(demo))
    copy_run(tiny_run, folder)

    results = []
    for language, text in blocks:
        if language == "sh":
            results.append(run(["bash", "-ec", text], cwd=folder))
        else:
            (folder / text.partition("\n")[0].removeprefix("# ")).write_text(text)
    trained, planned = results
    assert re.search(r"\| *words", trained.stdout) and "valid_brevity" in trained.stdout
    assert jobs_in(planned).keys() & {"pretrain", "sae", "lm", "lexical", "reinforce"} == {
        "reinforce"
    }
    assert "the code in ideas.py changed" in planned.stdout + planned.stderr
