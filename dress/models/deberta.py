"""DeBERTa's attention (He et al. 2021, equation 4) over only the distances that a batch has.

Transformers projects and scores all 512 in each layer, which for a short pair is half of the work.
"""

from typing import Any

from torch import Tensor, nn


class NearAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        """Takes over the weights of Transformers' module, under the same names."""
        super().__init__()
        self.query_proj, self.key_proj = attention.query_proj, attention.key_proj
        self.value_proj, self.heads = attention.value_proj, attention.num_attention_heads
        self.scale = (3 * attention.attention_head_size) ** -0.5

    def forward(
        self,
        states: Tensor,  # (B, S, H)
        mask: Tensor,  # (B, 1, S, S), 0 at padding
        *_: Any,
        relative_pos: Tensor,  # (1, S, S), each distance's bucket, from -S to S at most
        rel_embeddings: Tensor,  # (buckets, H), with distance 0 in the middle
        **__: Any,
    ) -> tuple[Tensor, None]:
        # Slices, not `min`, so that an export to ONNX leaves the length free.
        length, middle = states.shape[1], rel_embeddings.shape[0] // 2
        behind = rel_embeddings[:middle][-length:].shape[0]
        near = rel_embeddings[None, middle - behind : middle + behind]  # (1, D, H)

        queries, keys = self._split(self.query_proj(states)), self._split(self.key_proj(states))
        queries = queries * self.scale  # (heads, B, S, H / heads)
        scores = queries @ keys.transpose(2, 3)  # (heads, B, S, S)
        places = (relative_pos + behind).expand_as(scores)
        scores = scores + self._by_distance(queries, self.key_proj(near), places)
        from_keys = self._by_distance(
            keys, self.query_proj(near) * self.scale, places.transpose(2, 3)
        )
        padding = (mask[None, :, 0, :1] == 0).to(scores.dtype) * -1e4  # (1, B, 1, S)
        weights = (scores + from_keys.transpose(2, 3) + padding).softmax(-1)
        context = weights @ self._split(self.value_proj(states))
        return context.permute(1, 2, 0, 3).flatten(2), None

    def _split(self, states: Tensor) -> Tensor:
        """Heads come first, so that the whole batch meets the distances in one product."""
        return states.reshape(*states.shape[:2], self.heads, -1).permute(2, 0, 1, 3).contiguous()

    def _by_distance(self, pieces: Tensor, distances: Tensor, places: Tensor) -> Tensor:
        scores = pieces.flatten(1, 2) @ self._split(distances)[:, 0].transpose(1, 2)
        return scores.reshape(*pieces.shape[:3], -1).gather(3, places)


def attend_near(network: Any) -> None:
    """Changes no result. Any network but one built like DeBERTa-v3 is left alone."""
    config = network.config
    if (
        config.model_type == "deberta-v2"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and getattr(config, "position_buckets", 0) > 0
        and set(config.pos_att_type or ()) == {"c2p", "p2c"}
    ):
        for layer in network.base_model.encoder.layer:
            layer.attention.self = NearAttention(layer.attention.self)
