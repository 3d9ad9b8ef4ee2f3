"""Opening a model's folder, and putting a user's code and files into one."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from dress.config.controls import Values
from dress.config.extensions import Extension
from dress.config.locations import PACKAGE
from dress.errors import UserError
from dress.extension_loader import blaming, create, fault, load, results
from dress.extensions import OURS, Files, ours
from dress.inference.description import Description, Rewriter, read_description
from dress.provenance.code import Entry, reached
from dress.provenance.recipe import MANIFEST
from dress.provenance.trail import ARTIFACT_NAME

PARTS = "parts"  # of a system of ours that has no policy


def open_bundle(
    folder: Path, device: str, inputs: Files | None = None, *, trust_code: bool = False
) -> Rewriter:
    description = read_description(folder)
    if description.extensions and not trust_code:
        raise UserError(
            f"The model in {folder} runs code that is not part of DRESS: "
            f"{', '.join(each.use for each in description.extensions)}. "
            "If you trust it, add --trust-code, or trust_code=True in Python."
        )
    own = [
        each.at(folder / each.module) if each.module.endswith(".py") else each
        for each in description.extensions
    ]
    description = description.model_copy(update={"extensions": own})
    carried = {f"{path.parent.name}/{path.name}": path for path in folder.glob("files/*/*")}
    carried |= {path.name: path for path in folder.glob(f"{PARTS}/*")}
    files, name = {**carried, **(inputs or {})}, description.kind_name
    named = (each for each in own if each.name == name and each.kind in ("system", "policy"))
    kind = next(named, None) or ours("system" if name in OURS["system"] else "policy", name)
    if kind.kind == "system":
        system = load(kind, files, device)
        return _Checked(kind, lambda sentences, _: system.rewrite(sentences), description)
    with blaming(kind):
        rewriter = create(kind).rewriter(kind.files(files), folder, description, device)
    is_plain = kind.own and not hasattr(rewriter, "rewrite_anonymized")
    return _Checked(kind, rewriter.rewrite, description) if is_plain else rewriter


def carry(extension: Extension, inputs: Files, folder: Path) -> Extension:
    """Its inputs go into the bundle. So does its file, with those beside it that it imports."""
    for name in (name for name in inputs if name.startswith(extension.prefix)):
        copy_into_bundle(inputs[name], folder / "files" / name)
    if not extension.module.endswith(".py"):
        return extension
    file, place = Path(extension.module).resolve(), Path("code", extension.prefix)
    for source, _ in reached([Entry(extension.module)]):
        if source.is_relative_to(file.parent) and not source.is_relative_to(PACKAGE):
            copy_into_bundle(source, folder / place / source.relative_to(file.parent))
    return extension.at(place / file.name)


def copy_into_bundle(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, destination, ignore=shutil.ignore_patterns(".*"))
        if ARTIFACT_NAME.fullmatch(source.name):
            (destination / MANIFEST).unlink()  # its times would differ between twins
    else:
        shutil.copyfile(source, destination)


@dataclass
class _Checked:
    kind: Extension
    function: Callable[[list[str], Values | None], Sequence[str]]
    description: Description

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]:
        outputs = results(self.kind, self.function, list(sentences), controls)
        for output in (output for output in outputs if not isinstance(output, str)):
            raise fault(self.kind, f"returned {output!r:.40}, not a string")
        return [" ".join(output.split()) for output in outputs]
