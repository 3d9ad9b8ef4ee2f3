"""Loading a Hugging Face model from a folder."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from dress.config.running import resolve_device
from dress.errors import UserError

_LONGEST_INPUT = 512


class Pretrained(NamedTuple):
    tokenizer: Any
    model: Any
    max_pieces: int  # the most word pieces that it reads at once


def load_pretrained(
    folder: Path, auto_class: str, device: str, split_words: bool = True
) -> Pretrained:
    import transformers
    from safetensors import SafetensorError

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options = {"local_files_only": True, "trust_remote_code": False}
    try:
        # By default it may fetch GPU kernels from the Hub, but our jobs must run offline.
        loader = getattr(transformers, auto_class)
        model = loader.from_pretrained(folder, use_kernels=False, **options)
        # Byte-level tokenisers, such as RoBERTa's, take split words only with this space.
        spacing = {"add_prefix_space": True} if split_words else {}
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **spacing, **options)
    except (ImportError, OSError, ValueError, SafetensorError) as error:
        cause = sentencepiece_advice(folder) or str(error).strip().partition("\n")[0]
        raise UserError(f"{folder} is not a usable Hugging Face model: {cause}") from None
    files = list(tokenizer.vocab_files_names.values())
    if files and not any((folder / name).exists() for name in ("tokenizer.json", *files)):
        # Transformers has made up one that knows no word.
        raise UserError(f"{folder} holds no tokeniser. Add its {' or '.join(files)}.")
    # RoBERTa and its kin keep two positions for padding.
    positions = getattr(model.config, "max_position_embeddings", _LONGEST_INPUT) - 2
    max_pieces = min(tokenizer.model_max_length, positions, _LONGEST_INPUT)
    return Pretrained(tokenizer, model.to(resolve_device(device)).eval(), max_pieces)


def sentencepiece_advice(folder: Path) -> str | None:
    """For want of that library, Transformers asks for tiktoken, or finds the model unknown."""
    has_pieces = any(path.suffix in (".model", ".spm") for path in folder.glob("*"))
    if has_pieces and not (folder / "tokenizer.json").exists() and not find_spec("sentencepiece"):
        return "its tokeniser needs SentencePiece. Run `pip install sentencepiece`."
    return None
