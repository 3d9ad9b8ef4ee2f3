"""Files of outputs that are labelled as sound or false, of sound pairs, and of edits."""

from pathlib import Path

from dress.data.breaking import Example, Pair
from dress.data.edits import Edit, Editable, find_edit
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


def read_edits(path: Path) -> list[Editable]:
    def found(line: int, source: str, cell: str) -> list[Edit]:
        edits = []
        for written in cell.split(" | "):
            if not (edit := find_edit(source, written)):
                raise UserError(
                    f"{path}, line {line}: '{written}' is not old=>new with old from the source."
                )
            edits.append(edit)
        return edits

    return [
        Editable(source, found(line, source, sound), found(line, source, wrong))
        for line, (source, sound, wrong) in _rows(path, "source", "sound edits", "wrong edits")
    ]


def _rows(path: Path, *columns: str) -> list[tuple[int, list[str]]]:
    rows = [(line, text.split("\t")) for line, text in enumerate(iter_lines(path), 1) if text]
    for line, cells in rows:
        if len(cells) != len(columns) or not all(cell.strip() for cell in cells):
            raise UserError(f"{path}, line {line}: expected {'<TAB>'.join(columns)}.")
    return rows
