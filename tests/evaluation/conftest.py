import random
from types import SimpleNamespace

import pytest

from dress.cli.main import main
from dress.text.writing import write_lines


@pytest.fixture
def command(capsys):
    """Runs `dress` in this process, and checks its exit status."""

    def call(*arguments, status=0):
        returned = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert returned == status, printed.err
        return printed

    return call


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    """Generated, tokenised lines, which are also files of these names in the working directory."""
    generator = random.Random(0)
    words = ["the", "old", "café", "river", "committee", "opened", "near", "a", "busy", "market"]
    source = [generator.choices(words, k=12) for _ in range(30)]

    def shortened(noise):
        kept = ([word for word in line[:8] if generator.random() > noise] for line in source)
        return [" ".join(["So", *line, "."]) for line in kept]

    files = {"source": [" ".join(["Then", *line, "."]) for line in source]}
    files |= {name: shortened(0.1) for name in ("ref0", "ref1", "good", "alike")}
    files["poor"] = shortened(0.6)
    for name, lines in files.items():
        write_lines(tmp_path / name, lines)
    monkeypatch.chdir(tmp_path)
    return SimpleNamespace(**files)
