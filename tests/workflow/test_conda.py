import shutil
import sys
import tomllib

import yaml
from packaging.requirements import Requirement

from tests.support import ROOT, run


def test_the_environment_holds_what_pyproject_asks_for():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"]
    *from_conda, from_pip = yaml.safe_load((ROOT / "envs/dress.yaml").read_text())["dependencies"]
    ranges = {each.name: each.specifier for each in map(Requirement, wanted)}
    found = {each.name: each.specifier for each in map(Requirement, from_pip["pip"])}

    (torch,) = found.pop("torch")
    assert torch.operator == "==" and torch.version in ranges.pop("torch")
    assert found == {name: value for name, value in ranges.items() if "snakemake" not in name}
    assert f"python={project['requires-python'].removeprefix('>=')}" in from_conda


def test_an_installed_copy_brings_no_other_library_into_the_environment(tmp_path):
    outer, environment = tmp_path / "site packages", tmp_path / "an environment"
    shutil.copytree(ROOT / "dress", outer / "dress")
    (outer / "dress-1.dist-info").mkdir()
    (outer / "argparse.py").write_text("raise SystemExit('the outer library was imported')")
    run([sys.executable, "-m", "venv", "--without-pip", environment])
    ask = (
        "import sys; sys.path.insert(0, sys.argv[1]); import dress.pipeline.launching as launching;"
        "print(launching.dress_command(conda=True))"
    )
    command = run([sys.executable, "-c", ask, outer], cwd=tmp_path).stdout.strip()

    options = {"cwd": tmp_path, "env": {"CONDA_PREFIX": environment}, "check": False}
    assert run(["bash", "-c", f"{command} --version"], **options).stdout.startswith("dress ")
    assert "No module named 'pydantic'" in run(["bash", "-c", f"{command} audit"], **options).stderr
