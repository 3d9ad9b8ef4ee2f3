"""The pretrained model under a policy: in a plan, into a bundle, and from a bundle again."""

import json
from pathlib import Path, PurePath

from dress.config.training import Policy
from dress.data.fetching import ORIGIN, fetch_huggingface
from dress.errors import UserError
from dress.extensions import Files, Planner, Traits
from dress.inference.bundles import copy_into_bundle
from dress.inference.description import Base, Description
from dress.provenance.recipe import Input
from dress.text.writing import write_bytes


def base_traits(policy: Policy) -> Traits:
    name = policy.name or PurePath(policy.model or "").name or "policy"
    return Traits(name, pretrained=True, width=512)


def plan_base(planner: Planner) -> dict[str, Input]:
    policy = planner.settings.policy
    return {"base": planner.pretrained(policy.model or "", "policy.model", policy.revision)}


def pack_base(files: Files, folder: Path, description: Description) -> Description:
    """A base from Hugging Face is named, and any other is copied."""
    if (origin := files["base"] / ORIGIN).exists():
        base = Base.model_validate_json(origin.read_bytes())
    else:
        base = Base()
        copy_into_bundle(files["base"], folder / "base")
    if tuned := (folder / "policy").exists():
        _halve_adapter(folder / "policy")
    return description.model_copy(update={"base": base, "tuned": tuned})


def find_base(folder: Path, origin: Base) -> Path:
    if (folder / "base").is_dir() or not origin.name:
        return folder / "base"
    remedy = "put FOLDER, as base/, in a copy of the model's folder. Name that copy with --model"
    try:
        return fetch_huggingface(origin.name, origin.revision, remedy)
    except UserError as error:
        raise UserError(
            f"The model in {folder} downloads its base model at first use, but {error}"
        ) from None


def _halve_adapter(policy: Path) -> None:
    """In 16 bits an adapter is small enough to pass around. All scores are of this copy."""
    from safetensors.torch import load_file, save

    if json.loads((policy / "model.json").read_bytes())["sizes"]["lora_rank"]:
        weights = load_file(policy / "model.safetensors")
        halved = {name: weight.half() for name, weight in weights.items()}
        write_bytes(policy / "model.safetensors", save(halved))
