"""Files of outputs that are labelled as sound or false, and of pairs that are all sound."""

from pathlib import Path

from dress.data.breaking import Example, Pair
from dress.errors import UserError
from dress.text.reading import iter_lines

_SOUNDNESS = {"sound": 1.0, "doubtful": 0.5, "false": 0.0}


def read_labelled(path: Path) -> list[Example]:
    examples = []
    for line, (source, output, label) in _rows(path, "source", "output", "label"):
        if label not in _SOUNDNESS:
            raise UserError(f"{path}, line {line}: '{label}' is not sound, doubtful or false.")
        examples.append(Example(source, output, _SOUNDNESS[label], "labelled"))
    return examples


def read_sound(path: Path) -> list[Pair]:
    return [(source, rewrite) for _, (source, rewrite) in _rows(path, "source", "rewrite")]


def _rows(path: Path, *columns: str) -> list[tuple[int, list[str]]]:
    rows = [(line, text.split("\t")) for line, text in enumerate(iter_lines(path), 1) if text]
    for line, cells in rows:
        if len(cells) != len(columns) or not all(cell.strip() for cell in cells):
            raise UserError(f"{path}, line {line}: expected {'<TAB>'.join(columns)}.")
    return rows
