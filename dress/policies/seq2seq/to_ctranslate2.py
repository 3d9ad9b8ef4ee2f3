"""A tuned policy in CTranslate2's format. Each token there is named by its id in `Pieces`."""

from pathlib import Path
from typing import Any

from dress.data.controls import CONTROL_TOKENS
from dress.data.tokenizer import save_tokenizer
from dress.data.vocabulary import EOS, PAD
from dress.errors import UserError
from dress.text.writing import write_json

_LOADERS = {"t5": "T5Loader", "bart": "BartLoader", "pegasus": "PegasusLoader"}


def convert_policy(base: Path, learned: Path, folder: Path, precision: str = "int8") -> None:
    from ctranslate2.converters import transformers as loaders

    from dress.models.transformer import Transformer

    policy = Transformer.load_over(base, learned, "cpu").merge_adapters().requires_grad_(False)
    network, pieces, kind = policy.network, policy.pieces, policy.network.config.model_type
    if kind not in _LOADERS:
        raise UserError(
            f"The model in {learned.parent} is a {kind}, and ctranslate2 takes only "
            f"{', '.join(_LOADERS)}. Use --backend torch."
        )
    ours = policy.theirs.argsort().tolist()
    controls = CONTROL_TOKENS if policy.sizes["controls"] else 0
    restore_output(policy)
    if controls:
        _tabulate_controls(network.get_encoder())

    # The loaders ask where the layer norms are, which only older configs say.
    network.config.normalize_before = kind != "bart"
    network.config.normalize_embedding = kind == "bart"
    spec = getattr(loaders, _LOADERS[kind])().get_model_spec(network)
    spec.register_source_vocabulary([*map(str, [*ours, *range(len(ours), len(ours) + controls)])])
    spec.register_target_vocabulary([*map(str, ours)])
    spec.config.decoder_start_token, spec.config.eos_token = str(policy.start), str(EOS)
    spec.config.bos_token = spec.config.unk_token = str(PAD)
    spec.validate()
    spec.optimize(quantization=precision)
    spec.save(str(folder))

    tokenizer = pieces.tokenizer
    save_tokenizer(tokenizer, folder)
    specials = {"pad_token_id": tokenizer.pad_token_id, "eos_token_id": tokenizer.eos_token_id}
    sizes = {"size": pieces.source_size, "max_pieces": policy.max_pieces}
    write_json(folder / "pieces.json", {"specials": specials, **sizes})


def restore_output(policy: Any) -> None:
    """The policy took this layer out of the network, and changed the order of its rows."""
    output, ours = policy.output, policy.theirs.argsort()
    output.weight.data, output.bias.data = output.weight[ours], output.bias[ours]
    policy.network.set_output_embeddings(output)


def _tabulate_controls(encoder: Any) -> None:
    """The control tokens become further rows of an ordinary embedding."""
    import torch

    both = encoder.get_input_embeddings()
    # BART scales its words' vectors but not our controls'; CTranslate2 will scale every row.
    rows = both.controls(torch.arange(CONTROL_TOKENS)) / getattr(both.words, "embed_scale", 1)
    encoder.set_input_embeddings(
        torch.nn.Embedding.from_pretrained(torch.cat([both.words.weight, rows]))
    )
