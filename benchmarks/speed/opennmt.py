"""OpenNMT-py as a contender, through its own trainer's step and its own translator."""

from typing import Any

import torch
from onmt import opts
from onmt.inputters.inputter import dict_to_vocabs
from onmt.model_builder import build_model
from onmt.trainer import build_trainer
from onmt.translate import GNMTGlobalScorer, Translator
from onmt.utils import Optimizer, Statistics
from onmt.utils.parse import ArgumentParser

from benchmarks.speed.peer_ids import BOS, padded, quantize, spellings
from benchmarks.speed.workload import SEARCHES, SIZES, Batch, Ids, Workload

_TRAINING = (
    "-data none -src_vocab none -encoder_type rnn -decoder_type rnn -rnn_type LSTM -input_feed 1 "
    "-global_attention dot -layers {layers} -hidden_size {hidden_size} "
    "-word_vec_size {embedding_size} -dropout {dropout} -param_init 0.1 -optim adam "
    "-learning_rate 0.001 -max_grad_norm 5 -normalization sents"
)


class Contender:
    def __init__(self, workload: Workload, device: torch.device, precision: str) -> None:
        self.device = device
        self.autocast = torch.autocast(device.type, torch.bfloat16, enabled=precision == "bf16")
        self.gpu = 0 if device.type == "cuda" else -1
        flags = _TRAINING.format(**SIZES) + " -gpu_ranks 0" * (self.gpu == 0)
        if self.gpu == 0 and precision == "bf16":
            flags += " -model_dtype fp16"  # its trainer turns off any mixed precision but its own
        self.options = _parse(opts.train_opts, flags)
        self.options.data, self.options.data_task = {}, "seq2seq"
        ArgumentParser.update_model_opts(self.options)
        specials = ["<unk>", "<blank>", "<s>", "</s>"]
        self.vocabs = dict_to_vocabs(
            {
                "data_task": "seq2seq",
                "src": specials + spellings(workload.source_words),
                "tgt": specials + spellings(workload.target_words),
            }
        )
        self.model = build_model(self.options, self.options, self.vocabs, None, self.gpu)
        optimizer = Optimizer.from_opt(self.model, self.options)
        self.trainer = build_trainer(self.options, self.gpu, self.model, self.vocabs, optimizer)
        self.translators = {size: self._translator(size) for size in SEARCHES.values()}

    def train(self, batch: Batch) -> None:
        self.model.train()
        with self.autocast:
            step = self.trainer._gradient_accumulation
            step([self._tensors(batch)], len(batch), Statistics(), Statistics())

    @torch.no_grad()
    def surprisal(self, batch: Batch) -> float:
        tensors = self._tensors(batch)
        outputs = self.model.eval()(tensors["src"], tensors["tgt"], tensors["srclen"])
        return float(self.trainer.valid_loss(tensors, *outputs)[0])

    def decode(self, sources: list[Ids], beam_size: int, length: int) -> list[int]:
        self.model.eval()
        translator = self.translators[beam_size]
        translator.min_length = translator.max_length = length
        ids, lengths = padded(sources, [], self.device)
        found = translator.translate_batch({"src": ids[..., None], "srclen": lengths}, False)
        return [len(best) for best, *_ in found["predictions"]]

    def approximate(self) -> None:
        quantize(self.model.eval())

    def _translator(self, beam_size: int) -> Translator:
        flags = f"-model none -src none -beam_size {beam_size} -gpu {self.gpu} -max_length_ratio 0"
        options = _parse(opts.translate_opts, flags + " -random_sampling_topk 1" * (beam_size == 1))
        scorer = GNMTGlobalScorer.from_opt(options)
        return Translator.from_opt(self.model, self.vocabs, options, self.options, scorer)

    def _tensors(self, batch: Batch) -> dict[str, torch.Tensor]:
        batch = sorted(batch, key=lambda pair: -len(pair[0]))
        source, lengths = padded([source for source, _ in batch], [], self.device)
        target, _ = padded([target for _, target in batch], [BOS], self.device)
        return {"src": source[..., None], "srclen": lengths, "tgt": target[..., None]}


def _parse(add_options: Any, flags: str) -> Any:
    parser = ArgumentParser()
    add_options(parser)
    return parser.parse_args(flags.split())
