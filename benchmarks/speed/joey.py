"""Joey NMT as a contender: its model, batch, loss and search, in its trainer's order."""

from types import SimpleNamespace

import torch
from joeynmt.batch import Batch as JoeyBatch
from joeynmt.builders import build_gradient_clipper, build_optimizer
from joeynmt.model import build_model
from joeynmt.search import search
from joeynmt.vocabulary import Vocabulary

from benchmarks.speed.peer_ids import BOS, EOS, PAD, UNK, padded, quantize, spellings
from benchmarks.speed.workload import SIZES, Batch, Ids, Workload

_SPECIALS = SimpleNamespace(
    unk_token="<unk>", pad_token="<pad>", bos_token="<s>", eos_token="</s>", sep_token=None,
    unk_id=UNK, pad_id=PAD, bos_id=BOS, eos_id=EOS, lang_tags=[],
)  # fmt: skip


class Contender:
    def __init__(self, workload: Workload, device: torch.device, precision: str) -> None:
        self.device = device
        self.autocast = torch.autocast(device.type, torch.bfloat16, enabled=precision == "bf16")
        side = {
            "type": "recurrent",
            "rnn_type": "lstm",
            "embeddings": {"embedding_dim": SIZES["embedding_size"]},
            "hidden_size": SIZES["hidden_size"],
            "num_layers": SIZES["layers"],
            "dropout": SIZES["dropout"],
        }
        # Its nearest to dot attention has one more H × H product for each source word.
        decoder = {"attention": "luong", "init_hidden": "last", "hidden_dropout": SIZES["dropout"]}
        # Its encoder fails with one direction; two of half the width are a little less work.
        encoder = {"bidirectional": True, "hidden_size": SIZES["hidden_size"] // 2}
        config = {"encoder": side | encoder, "decoder": side | decoder}
        sizes = workload.source_words, workload.target_words
        vocabularies = (Vocabulary(spellings(size), _SPECIALS) for size in sizes)
        self.model = build_model(config, *vocabularies).to(device)
        self.model.loss_function = ("crossentropy", 0.0)
        training = {"optimizer": "adam", "learning_rate": 0.001, "clip_grad_norm": 5.0}
        self.optimizer = build_optimizer(training, self.model.parameters())
        self.clip = build_gradient_clipper(training | {"clip_grad_val": None})

    def train(self, batch: Batch) -> None:
        self.model.train()
        with self.autocast:
            loss = self._loss(batch)
        (loss / len(batch)).backward()
        self.clip(parameters=self.model.parameters())
        self.optimizer.step()
        self.model.zero_grad(set_to_none=True)

    @torch.no_grad()
    def surprisal(self, batch: Batch) -> float:
        self.model.eval()
        return float(self._loss(batch))

    def decode(self, sources: list[Ids], beam_size: int, length: int) -> list[int]:
        batch = self._batch(sources, None)
        found, _, _ = search(
            self.model.eval(), batch, length, beam_size, -1, min_output_length=length
        )
        return [int((row != PAD).sum()) for row in found]

    def approximate(self) -> None:
        quantize(self.model.eval(), {torch.nn.Linear})  # its search fails with an 8-bit LSTM

    def _loss(self, batch: Batch) -> torch.Tensor:
        target, _ = padded([target for _, target in batch], [BOS], self.device)
        tensors = self._batch([source for source, _ in batch], target)
        tensors.sort_by_src_length()
        return self.model(return_type="loss", **vars(tensors))[0]

    def _batch(self, sources: list[Ids], target: torch.Tensor | None) -> JoeyBatch:
        ids, lengths = padded(sources, [], self.device)
        indices = torch.arange(len(sources))
        return JoeyBatch(ids, lengths, None, target, None, indices, self.device, PAD, EOS)
