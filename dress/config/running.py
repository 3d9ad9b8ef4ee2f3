"""Where and how jobs run, and what `device` comes to on this machine. None of it enters a key."""

import logging
import platform
from typing import Annotated, Literal

from pydantic import BeforeValidator

from dress.config.section import Count, NonNegative, Section
from dress.errors import UserError

Device = Literal["auto", "cpu", "cuda"]

# An account may be all digits, which YAML reads as a number.
_Name = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]

log = logging.getLogger(__name__)


class Checkpoints(Section):
    minutes: NonNegative = 5.0


class Cluster(Section):
    account: _Name | None = None
    partition: _Name | None = None
    gpu_partition: _Name | None = None
    max_minutes: Count | None = None
    allow_cpu: bool = False


def resolve_device(name: str) -> str:
    if name not in ("auto", "cuda"):
        return name
    import torch

    if name == "auto" and not torch.cuda.is_available():
        return "cpu"
    if (fault := gpu_fault()) is None:
        return "cuda"
    if name == "cuda":
        raise UserError(f"The device is cuda, but {fault} Or set the device to cpu.")
    log.warning("Going on with the CPU, as %s", fault)
    return "cpu"


def gpu_fault(card: int | None = None) -> str | None:
    """A card can be listed and still be busy, or too old for this build; so compute on it.

    A `card` that is named becomes the current one.
    """
    import torch

    if not torch.cuda.is_available():
        return (
            f"PyTorch {torch.__version__} finds no GPU. "
            "If there is one, install a build for a CUDA that its driver supports."
        )
    try:
        if card is not None:
            torch.cuda.set_device(card)
        torch.ones(1, device="cuda").add(1).item()
    except (AssertionError, RuntimeError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        name = torch.cuda.get_device_name()
        return f"PyTorch {torch.__version__} cannot run on the {name}: {cause}.{_better_builds()}"
    return None


def _better_builds() -> str:
    """By PyTorch's own table of its builds. Nothing if the card's age is not the cause."""
    import torch

    major, minor = torch.cuda.get_device_capability()
    needs = torch.cuda.DEVICE_REQUIREMENT.items()
    kernels = {kernel for kernel, cards in needs if 10 * major + minor in cards}
    if torch.version.hip or any(f"sm_{kernel}" in torch.cuda.get_arch_list() for kernel in kernels):
        return ""
    processor = "aarch64" if platform.machine() == "aarch64" else "x86_64"
    builds = [
        f"torch=={torch.__version__.partition('+')[0]}+cu{cuda.replace('.', '')}"
        for cuda, by_processor in torch.cuda.PYTORCH_RELEASES_CODE_CC.items()
        if kernels & by_processor[processor]
    ]
    remedy = (
        f"install {' or '.join(builds)} from pytorch.org" if builds else "this release has none"
    )
    return f" It needs a build for compute capability {major}.{minor}: {remedy}."
