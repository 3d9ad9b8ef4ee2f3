"""One extension of each kind, as a user would write them."""

import torch
from torch import nn

import dress
from dress.policies.base import PolicyBase


def shortness(rewrites):
    return [1 / (1 + len(one.output)) for one in rewrites]


class Familiar:
    def __init__(self, words: str, bonus: float = 1.0):
        self.path, self.bonus = words, bonus

    def inputs(self, planner):
        return {"words": planner.file(self.path), "data": planner.artifact("vocab")}

    def load(self, files, device):
        assert (files["data"] / "target.txt").exists()
        self.words = set(files["words"].read_text().split())

    def __call__(self, rewrites):
        return [self.bonus * any(word in self.words for word in one.output) for one in rewrites]


class Bag(nn.Module):
    """A GRU that starts from the mean of the source's embeddings."""

    def __init__(self, source_ids, target_ids, size):
        super().__init__()
        self.source, self.target = nn.Embedding(source_ids, size), nn.Embedding(target_ids, size)
        self.cell, self.output = nn.GRUCell(size, size), nn.Linear(size, target_ids)

    def encode(self, sources):
        state = torch.stack([self.source(torch.tensor(ids)).mean(0) for ids in sources])
        return torch.zeros(len(sources), dtype=torch.long), state

    def step(self, previous, state):
        state = self.cell(self.target(previous), state)
        return state, state

    def reorder(self, state, rows):
        return state[rows]

    def scores(self, features):
        return self.output(features)


class BagPolicy(PolicyBase):
    def __init__(self, size: int = 8):
        self.size = size

    def network(self, files, source_ids, target_ids):
        return Bag(source_ids, target_ids, self.size)


class Shouting:
    """Builds on a trained system."""

    def __init__(self, system: str):
        self.system = system

    def inputs(self, planner):
        return {"model": planner.bundle(self.system)}

    def load(self, files, device):
        self.model = dress.load(files["model"], device, trust_code=True)

    def rewrite(self, sentences):
        return [text.upper() for text in self.model.simplify(sentences, guard=False)]


class Capitals:
    def tag(self, sentences):
        return [
            ["MISC" if place and token.istitle() else None for place, token in enumerate(tokens)]
            for tokens in sentences
        ]
