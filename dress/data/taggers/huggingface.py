"""Any Hugging Face token classifier. A word takes the label of its first piece."""

from dress.data.pretrained import load_pretrained
from dress.data.taggers import neural
from dress.errors import UserError
from dress.extensions import Files, Planner
from dress.provenance.recipe import Input


class HuggingFaceTagger(neural.NeuralTagger):
    def inputs(self, planner: Planner) -> dict[str, Input]:
        model = planner.settings.anonymize.model or ""
        return {"tagger_model": planner.pretrained(model, neural.MODEL_SETTING)}

    def load(self, files: Files, device: str) -> None:
        folder = neural.model_folder(files, "huggingface")
        self.tokenizer, self.model, self.max_pieces = load_pretrained(
            folder, "AutoModelForTokenClassification", device
        )
        neural.require_entity_labels(self.model.config.id2label.values(), folder)
        if not self.tokenizer.is_fast:
            raise UserError(f"The model in {folder} has no fast tokeniser (tokenizer.json).")

    def label(self, batch: list[list[str]]) -> list[list[str]]:
        # A long sentence is read in windows that overlap.
        windows = self.tokenizer(
            batch,
            is_split_into_words=True,
            truncation=True,
            max_length=self.max_pieces,
            stride=self.max_pieces // 4,
            return_overflowing_tokens=True,
            padding=True,
        )
        labels = [["O"] * len(words) for words in batch]
        margins = [[-1] * len(words) for words in batch]
        for window, predictions in enumerate(self._predict(windows)):
            sentence = windows["overflow_to_sample_mapping"][window]
            words = windows.word_ids(window)
            length = sum(windows["attention_mask"][window])
            for piece, word in enumerate(words):
                is_first_piece = word is not None and (piece == 0 or words[piece - 1] != word)
                # The window that shows the most context on both sides decides.
                margin = min(piece, abs(length - 1 - piece))
                if is_first_piece and margin > margins[sentence][word]:
                    margins[sentence][word] = margin
                    labels[sentence][word] = self.model.config.id2label[predictions[piece]]
        return labels

    def _predict(self, windows: dict[str, list[list[int]]]) -> list[list[int]]:
        import torch

        predictions = []
        for start in range(0, len(windows["input_ids"]), neural.BATCH_SENTENCES):
            inputs = {
                name: torch.tensor(windows[name][start : start + neural.BATCH_SENTENCES])  # (B, S)
                for name in ("input_ids", "attention_mask")
            }
            with torch.inference_mode():
                output = self.model(**{k: v.to(self.model.device) for k, v in inputs.items()})
            predictions += output.logits.argmax(-1).tolist()
        return predictions
