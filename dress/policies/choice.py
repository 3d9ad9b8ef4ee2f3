"""Which kind of policy the settings ask for. A pretrained model's config says which it is."""

import json
from pathlib import Path
from typing import Any

from dress.config.training import Policy
from dress.data.fetching import fetch_config
from dress.errors import UserError
from dress.extensions import OURS

# How the names of such architectures end.
_SEQ2SEQ, _CAUSAL = "ForConditionalGeneration", ("ForCausalLM", "LMHeadModel")
_NOT_TEXT = {"num_mel_bins", "input_feat_per_channel", "vision_config", "backbone", "image_size"}


def kind_name(planner: Any) -> str:
    policy: Policy = planner.settings.policy
    for name in ("shortlist", "int8") if policy.model or policy.kind not in (None, "lstm") else ():
        if getattr(planner.settings.decode, name):
            raise UserError(f"Setting 'decode.{name}' is for the LSTM, and for no other policy.")
    if policy.kind and policy.kind not in OURS["policy"]:
        return policy.kind
    if policy.kind and (policy.kind == "lstm") == bool(policy.model):
        need = "takes no" if policy.model else "needs a"
        raise UserError(f"Setting 'policy.kind' is {policy.kind}, which {need} 'policy.model'.")
    kind = _kind_of(policy.model, planner) if policy.model else "lstm"
    if policy.kind not in (None, kind):
        raise UserError(f"Setting 'policy.kind' is {policy.kind}, but {policy.model} is {kind}.")
    if policy.prompt and kind != "decoder_only":
        raise UserError(f"Setting 'policy.prompt' is for a decoder-only model, not for {kind}.")
    return kind


def _kind_of(model: str, planner: Any) -> str:
    policy: Policy = planner.settings.policy
    if planner.model_folder(model, "policy.model", "config.json"):
        path = planner.locate(model, "policy.model") / "config.json"
    else:
        fetched = Path(planner.within(recipes={}).pretrained(model, "", policy.revision).path)
        is_fetched = (fetched / "config.json").exists()
        path = fetched / "config.json" if is_fetched else fetch_config(model, policy.revision)
    if path is None:  # a dry run needs no network, and `fetch` will say what to do without one
        return policy.kind or ("decoder_only" if policy.prompt else "seq2seq")
    try:
        config = json.loads(path.read_bytes())
        names = config.get("architectures") or []
    except (ValueError, AttributeError):
        raise UserError(f"Setting 'policy.model': {path} is damaged.") from None
    if _NOT_TEXT.isdisjoint(config):
        if config.get("is_encoder_decoder") or any(name.endswith(_SEQ2SEQ) for name in names):
            return "seq2seq"
        if any(name.endswith(_CAUSAL) for name in names):
            return "decoder_only"
    raise UserError(
        f"Setting 'policy.model' names {model}, whose config says it is a "
        f"{' or '.join(names) or config.get('model_type')}. A policy must write text from text: "
        "name an encoder-decoder, such as T5, or a causal model, such as GPT-2."
    )
