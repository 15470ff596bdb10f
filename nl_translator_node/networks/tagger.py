"""Our Bi-GRU: a label for every token, the start token's standing for the whole command."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_LEARNT_SIZE = 32


class Tagger(nn.Module):
    """A word is its pretrained vector, a learnt one (zero if training never saw it) and a flag."""

    def __init__(
        self, words: int, pretrained_size: int, labels: int, hidden: int, dropout: float
    ) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _LEARNT_SIZE, padding_idx=0)
        self.dropout = nn.Dropout(dropout)
        inputs = pretrained_size + 1 + _LEARNT_SIZE
        self.mix = nn.Sequential(nn.Linear(inputs, hidden), nn.LayerNorm(hidden))
        self.gru = nn.GRU(hidden, hidden, num_layers=2, bidirectional=True)
        self.each_token = nn.Linear(2 * hidden, labels)
        self.attention = nn.Linear(2 * hidden, 1, bias=False)
        self.whole_command = nn.Linear(2 * hidden, labels)
        self._initialise()

    @torch.no_grad()
    def _initialise(self) -> None:
        # Nearly every token has label 0. Left to learn that, the GRU saturates and then stalls.
        self.each_token.bias[0] = 6.0
        for name, weights in self.gru.named_parameters():
            for gate in weights.chunk(3) if name.startswith("weight") else ():
                (nn.init.orthogonal_ if "_hh" in name else nn.init.xavier_uniform_)(gate)

    def forward(self, features: Tensor, words: Tensor) -> Tensor:
        """Logits (tokens, batch, labels), from (tokens, batch, size + 1) and (tokens, batch)."""
        mixed = self.mix(self.dropout(torch.cat([features, self.embedding(words)], dim=2)))
        states = self.dropout(self.gru(mixed)[0])
        attended = (self.attention(states).softmax(dim=0) * states).sum(dim=0, keepdim=True)
        summary = self.whole_command(attended)
        return torch.cat([summary, self.each_token(states[1:])])


class Ensemble(nn.Module):
    """Taggers trained apart. Where they disagree, the mean probability is low."""

    def __init__(self, members: Sequence[Tagger]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, features: Tensor, words: Tensor) -> Tensor:
        logits = torch.stack([member(features, words) for member in self.members])
        return logits.softmax(dim=3).mean(dim=0)
