"""`dress diff`: what makes two artifacts differ."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.cli.columns import print_json
from dress.errors import UserError
from dress.provenance.checksums import unequal_names
from dress.provenance.differences import differences, flatten
from dress.provenance.manifest import Manifest, read_manifest
from dress.provenance.trail import chain_behind, locate


def configure(parser: ArgumentParser) -> None:
    for name in ("old", "new"):
        parser.add_argument(name, type=Path, help="a readable path, or a folder in the store")
    parser.add_argument("--json", action="store_true")


def run(arguments: Namespace) -> None:
    places = locate(arguments.old), locate(arguments.new)
    old_chain, new_chain = map(chain_behind, places)
    old, new = (read_manifest(place.stored) for place in places)
    if old.stage != new.stage:
        raise UserError(
            f"{arguments.old} comes from {old.stage} but {arguments.new} from {new.stage}. "
            "Name two artifacts of one stage; `dress audit` lists those behind a path."
        )
    causes = differences(old, new, old_chain.get, new_chain.get)
    environment, outputs = _environment(old, new), unequal_names(old.outputs, new.outputs)
    if arguments.json:
        listed = [cause._asdict() for cause in causes]
        names = {"old": old.name, "new": new.name}
        print_json({**names, "causes": listed, "environment": environment, "outputs": outputs})
        return
    print(f"{old.name} ({old.label}) → {new.name} ({new.label})")
    print(
        "\n".join(f"  {cause.stage}: {cause}" for cause in causes)
        or "  same settings, code and inputs"
    )
    for name, (before, after) in environment.items():
        print(f"  environment: {name} {before} → {after}")
    print(f"Files that differ: {', '.join(outputs) or 'none'}.")


def _environment(old: Manifest, new: Manifest) -> dict[str, list[str | None]]:
    """No part of a key, but it can explain other bytes under the same one."""
    before, after = (
        flatten(each.environment.model_dump(exclude={"slurm_job"})) for each in (old, new)
    )
    return {name: [before.get(name), after.get(name)] for name in unequal_names(before, after)}
