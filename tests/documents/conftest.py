import re

import pytest

from dress.cli import simplify as command
from dress.cli.main import main
from dress.config.training import Decode
from dress.inference.description import Description
from dress.inference.simplifier import Simplifier

EASIER = {"purchase": "buy", "additional": "more", "regarding": "about", ", which is": ". It is"}


class Replacer:
    description = Description(system="Replacer", lexical=False, decode=Decode(), max_tokens=80)

    def __init__(self, easier):
        self.easier = easier

    def rewrite(self, sentences, controls):
        pattern = "|".join(map(re.escape, self.easier)) or "(?!)"
        return [re.sub(pattern, lambda match: self.easier[match[0]], each) for each in sentences]


@pytest.fixture
def simplify(monkeypatch, capsys, tmp_path):
    """Runs the command in `tmp_path`, with a model that only replaces words."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, easier=EASIER, status=0):
        monkeypatch.setattr(command, "load", lambda *_, **__: Simplifier(Replacer(easier)))
        assert main(["simplify", *map(str, arguments)]) == status
        return capsys.readouterr()

    return call
