import numpy as np
import pytest
import torch

from gridworld_sim.agents.dqn.encoding import Encoding
from gridworld_sim.agents.dqn.network import QNetwork
from gridworld_sim.agents.dqn.patches import Patches
from gridworld_sim.agents.dqn.settings import Fusion
from gridworld_sim.agents.dqn.vocabulary import Vocabulary
from gridworld_sim.board import Board
from gridworld_sim.language import TRAIN_SUBGOALS, Subset, instructions
from gridworld_sim.layout import PAPER_LAYOUT
from wayword_core.errors import Refused

TEXTS = [sentence.text for sentence in instructions(Subset.BUT_FIRST, TRAIN_SUBGOALS)]
VOCABULARY = Vocabulary(TEXTS)
SMALL_LAYOUT = Board.random(6, np.random.default_rng(1)).layout


def both_ways(fusion, layout, dtype):
    """Q-values and all gradients, from the plain network and from the encoding."""
    torch.manual_seed(0)
    network = QNetwork(fusion, len(VOCABULARY), layout.size)
    with torch.no_grad():  # at PyTorch's initial scale, frames and words hardly change the output
        for parameter in network.parameters():
            parameter *= 2
    frames, tokens = layout.all_frames(), VOCABULARY.tokens(TEXTS[::5])
    generator = np.random.default_rng(0)
    states = generator.integers(0, [len(tokens), *[len(frames)] * 4], size=(24, 5))
    weights = torch.randn(len(states), 4)
    plain = network(torch.from_numpy(frames[states[:, 1:]]), tokens[states[:, 0]])
    shared = Encoding(network, Patches(frames, network.convolutions), tokens, dtype).values(states)
    return [
        [values.detach(), *torch.autograd.grad((values * weights).sum(), network.parameters())]
        for values in (plain, shared)
    ]


@pytest.mark.parametrize("fusion", Fusion)
@pytest.mark.parametrize(
    ("layout", "dtype", "tolerance"),
    [
        (PAPER_LAYOUT, torch.float32, 2e-3),
        (SMALL_LAYOUT, torch.float32, 2e-3),
        (PAPER_LAYOUT, torch.bfloat16, 0.15),
    ],
)
def test_encoding_once_gives_the_plain_values_and_gradients(fusion, layout, dtype, tolerance):
    plain, shared = both_ways(fusion, layout, dtype)
    assert (plain[0] - shared[0]).abs().max() < tolerance / 10 * plain[0].abs().max()
    for expected, found in zip(plain, shared, strict=True):
        assert (expected - found).norm() < tolerance * expected.norm()


@pytest.mark.parametrize(
    ("fusion", "millions"), [(Fusion.CONCATENATION, 2.5), (Fusion.GATED_ATTENTION, 2.3)]
)
def test_the_networks_have_the_authors_sizes(fusion, millions):
    network = QNetwork(fusion, len(VOCABULARY), PAPER_LAYOUT.size)
    assert round(sum(p.numel() for p in network.parameters()) / 1e6, 1) == millions


def test_tokens_are_marked_padded_and_never_cut():
    assert len(VOCABULARY) == 12
    assert VOCABULARY.tokens(["Go to the red"]).tolist() == [[1, 3, 4, 5, 6, 2] + [0] * 18]
    assert VOCABULARY.tokens([", ".join(["go to the red"] * 6)]).shape == (1, 31)


def test_the_papers_own_wording_reads_like_the_training_sentences():
    texts = [
        "Go to the red but first go to the blue",
        "go to the red object, but first go to the blue object.",
    ]
    assert torch.equal(*VOCABULARY.tokens(texts))


def test_an_untrained_word_is_refused():
    with pytest.raises(Refused, match='"before"'):
        VOCABULARY.tokens(["Go to the red but before go to the blue"])
