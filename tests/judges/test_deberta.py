import pytest
import torch
from transformers import DebertaV2Config, DebertaV2Model

from dress.models.deberta import NearAttention, attend_near


@pytest.mark.parametrize("length", [3, 8, 30])  # fewer pieces than buckets, as many, and more
def test_near_attention_equals_that_of_transformers(length):
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=20,
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=32,
        initializer_range=0.5,
        relative_attention=True,
        share_att_key=True,
        position_buckets=8,
        pos_att_type=["p2c", "c2p"],
    )
    network = DebertaV2Model(config).eval()
    ids = torch.randint(20, (2, length))
    mask = torch.arange(length) < torch.tensor([[length], [2]])
    expected = network(ids, mask.long()).last_hidden_state[mask]
    attend_near(network)
    assert isinstance(network.encoder.layer[0].attention.self, NearAttention)
    found = network(ids, mask.long()).last_hidden_state[mask]
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)
