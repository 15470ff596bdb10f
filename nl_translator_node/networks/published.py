"""The network of Sharma et al., and the two baselines that they compare it with.

All map padded token numbers (batch, length) to logits over the same shared vocabulary.
"""

import torch
from torch import Tensor, nn

PAD = 0


class BiGru(nn.Module):
    """Table 1: embedding 100, Bi-GRU 2 x 64, dense 64 with ReLU, softmax; one output per input."""

    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, 100)
        self.gru = nn.GRU(100, 64, batch_first=True, bidirectional=True)
        self.dense = nn.Linear(128, 64)
        self.output = nn.Linear(64, vocabulary)

    def forward(self, sentences: Tensor, formulas: Tensor | None = None) -> Tensor:
        logits: Tensor = self.output(self.dense(self.gru(self.embedding(sentences))[0]).relu())
        return logits


class AttentionSeq2Seq(nn.Module):
    """A GRU encoder and an attending GRU decoder (Gopalan et al.); Chen et al. add dropout."""

    def __init__(self, vocabulary: int, dropout: float, hidden: int = 128) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, hidden)
        self.dropout = nn.Dropout(dropout)
        self.encoder = nn.GRU(hidden, hidden, batch_first=True)
        self.decoder = nn.GRU(hidden, hidden, batch_first=True)
        self.query = nn.Linear(hidden, hidden, bias=False)
        self.combine = nn.Linear(2 * hidden, hidden)
        self.output = nn.Linear(hidden, vocabulary)

    def forward(self, sentences: Tensor, formulas: Tensor | None = None) -> Tensor:
        """Follows `formulas` where they are given, as in training; else decodes greedily."""
        present = sentences != PAD
        lengths = present.sum(dim=1).clamp(min=1)
        longest = int(lengths.max())
        memory = self.encoder(self.dropout(self.embedding(sentences[:, :longest])))[0]
        state = memory[torch.arange(len(memory)), lengths - 1][None]
        present = present[:, None, :longest]
        previous = torch.full((len(sentences), 1), PAD)
        if formulas is not None:
            steps = int((formulas != PAD).sum(dim=1).max())
            shifted = torch.cat([previous, formulas[:, : min(steps, formulas.shape[1] - 1)]], dim=1)
            return self._decode(shifted, state, memory, present)[0]
        outputs = []
        for _ in range(sentences.shape[1]):
            logits, state = self._decode(previous, state, memory, present)
            outputs.append(logits)
            previous = logits.argmax(dim=2)
            if (previous == PAD).all():
                break
        return torch.cat(outputs, dim=1)

    def _decode(
        self, previous: Tensor, state: Tensor, memory: Tensor, present: Tensor
    ) -> tuple[Tensor, Tensor]:
        decoded, state = self.decoder(self.dropout(self.embedding(previous)), state)
        scores = (self.query(decoded) @ memory.transpose(1, 2)).masked_fill(~present, -1e9)
        attended = torch.cat([decoded, scores.softmax(dim=2) @ memory], dim=2)
        return self.output(self.dropout(self.combine(attended).tanh())), state
