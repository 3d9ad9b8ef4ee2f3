"""An installed wheel works with no checkout in sight."""

import sys
import sysconfig
import venv

from dress.cli.main import main
from dress.config.locations import PACKAGED_MODEL
from dress.provenance.checksums import hash_path
from tests.support import TINY, copy_project, jobs_in, run


def test_a_wheel_lays_out_a_workflow_that_runs(tmp_path):
    project, home, empty = (
        copy_project(tmp_path / "project"),
        tmp_path / "venv",
        tmp_path / "my runs",
    )
    run([sys.executable, "-m", "build", "--outdir", tmp_path, project])  # by way of the sdist
    (wheel,) = tmp_path.glob("dress-*.whl")
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    run([sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel])
    # The dependencies are borrowed; the checkout's own .pth file is not read from there.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = run([python, "-c", "import dress; print(dress.__file__)"], cwd=tmp_path).stdout
    assert where.startswith(str(packages))

    assert hash_path(packages / "dress" / "packaged") == hash_path(PACKAGED_MODEL)

    run([home / "bin" / "dress", "init", empty], cwd=tmp_path)
    assert (empty / "slurm" / "config.yaml").is_file()
    snakemake = [python, "-m", "snakemake", "--configfile"]
    assert "reinforce" in jobs_in(run([*snakemake, "config/demo.yaml", "--dry-run"], cwd=empty))
    run([*snakemake, TINY, "--config", "systems=[]"], cwd=empty)
    assert "Truncate" in (empty / "results" / "report.html").read_text()


def test_init_never_overwrites(tmp_path, caplog):
    assert main(["init", str(tmp_path)]) == main(["init", str(tmp_path)]) == 0
    (tmp_path / "config" / "demo.yaml").write_text("seeds: [2]\n")
    (tmp_path / "Snakefile").unlink()
    assert main(["init", str(tmp_path)]) == 2
    assert "demo.yaml exists and would be overwritten" in caplog.text
    assert (tmp_path / "config" / "demo.yaml").read_text() == "seeds: [2]\n"
    assert not (tmp_path / "Snakefile").exists()
