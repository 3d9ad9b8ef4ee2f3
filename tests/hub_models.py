"""Hugging Face models with random weights, small enough to train in a test."""

import string

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

_WORDS = "the a of in was were who and to from big house doctor bought physician purchased"
_CHAT = (
    "{% for turn in messages %}<turn>{{ turn.role }}: {{ turn.content }}<done>{% endfor %}"
    "{% if add_generation_prompt %}<turn>assistant:{% endif %}"
)


def tokenizer(specials, template):
    """Like T5's, it normalises, and lacks most of Unicode and some of ASCII."""
    letters = string.ascii_letters + string.digits + "▁.,;:!?'\"()-é"
    pieces = [*specials, *letters, *(f"▁{word}" for word in _WORDS.split() if len(word) > 1)]
    built = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], specials.index("<unk>")))
    built.normalizer = normalizers.NFKC()
    built.pre_tokenizer, built.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    marks = [(token, specials.index(token)) for token in template.split() if token != "$A"]
    pair = f"{template} $B {marks[-1][0]}"
    built.post_processor = processors.TemplateProcessing(template, pair, special_tokens=marks)
    start = {"bos_token": "<s>"} if "<s>" in specials else {}
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=built, pad_token="<pad>", eos_token="</s>", unk_token="<unk>", **start
    )


def save(kind, folder):
    torch.manual_seed(0)
    if kind == "t5":
        pieces = tokenizer(["<pad>", "</s>", "<unk>"], "$A </s>")
        sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
        # Like T5-small, it has more rows than its tokeniser has pieces.
        config = transformers.T5Config(
            vocab_size=len(pieces) + 3, decoder_start_token_id=0, **sizes
        )
        model = transformers.T5ForConditionalGeneration(config)
    elif kind in ("llama", "gemma"):
        pieces = tokenizer(["<s>", "</s>", "<unk>", "<pad>"], "<s> $A")
        pieces.add_special_tokens({"extra_special_tokens": ["<turn>", "<done>"]})
        pieces.chat_template = _CHAT
        model = _MAKERS[kind](len(pieces) + 3)
    else:
        pieces = tokenizer(["<s>", "<pad>", "</s>", "<unk>"], "<s> $A </s>")
        model = _MAKERS[kind](len(pieces))
    pieces.save_pretrained(folder)
    model.save_pretrained(folder)
    return folder


def _like_bart(config, model):
    def make(size):
        sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
        both = {f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()}
        specials = {"pad_token_id": 1, "eos_token_id": 2, "decoder_start_token_id": 2}
        made = model(
            config(
                vocab_size=size, d_model=16, scale_embedding=True, init_std=0.3, **both, **specials
            )
        )
        made.final_logits_bias.normal_()
        return made

    return make


def _gpt2(size):
    config = transformers.GPT2Config(vocab_size=size, n_embd=16, n_layer=1, n_head=2)
    return transformers.GPT2LMHeadModel(config)


def _causal(config, model, **more):
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "head_dim": 8}
    sizes |= {"num_attention_heads": 2, "num_key_value_heads": 1, "initializer_range": 0.3}
    return lambda size: model(config(vocab_size=size, **sizes, **more))


def _bert(size):
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    return transformers.BertModel(transformers.BertConfig(vocab_size=size, **sizes))


def _entailment(size):
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    labels = dict(enumerate(["contradiction", "entailment", "neutral"]))
    config = transformers.BertConfig(
        vocab_size=size, intermediate_size=32, initializer_range=0.3, id2label=labels, **sizes
    )
    return transformers.BertForSequenceClassification(config)


_MAKERS = {
    "entailment": _entailment,
    "bart": _like_bart(transformers.BartConfig, transformers.BartForConditionalGeneration),
    "pegasus": _like_bart(transformers.PegasusConfig, transformers.PegasusForConditionalGeneration),
    "gpt2": _gpt2,
    "llama": _causal(transformers.LlamaConfig, transformers.LlamaForCausalLM),
    "gemma": _causal(
        transformers.Gemma2Config,
        transformers.Gemma2ForCausalLM,
        sliding_window=6,
        final_logit_softcapping=2.0,
    ),
    "bert": _bert,
}
