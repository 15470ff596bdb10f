"""From each token's label probabilities to the likeliest meaning of the whole command."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from nl_translator_node.reading import Meaning, Reading
from wayword_core.errors import Refused

_BEAM = 16
_NEGLIGIBLE = 1e-3
_SLIGHT = 0.01
_CERTAIN = 0.95  # beyond this, it is not worth the time to look for more support


def likeliest(
    probabilities: NDArray[np.float32],
    labels: Sequence[str],
    compose: Callable[[list[str]], Meaning],
    first_refusal_stands: bool,
) -> Reading:
    """Labellings with the same meaning pool their probability, which is the confidence.

    `probabilities` has a row per token. Raises the refusal of the likeliest labelling if
    `first_refusal_stands`, or if no labelling has a meaning.
    """
    support: dict[Meaning, float] = defaultdict(float)
    refusals = []
    for probability, labelling in _labellings(probabilities):
        try:
            support[compose([labels[label] for label in labelling])] += probability
        except Refused as refusal:
            if first_refusal_stands and not support:
                raise
            refusals.append(refusal)
        if sum(support.values()) > _CERTAIN or (support and probability < _SLIGHT):
            break
    if not support:
        raise refusals[0]
    meaning = max(support, key=support.__getitem__)
    return Reading(meaning, min(1.0, support[meaning]))


def _labellings(probabilities: NDArray[np.float32]) -> list[tuple[float, list[int]]]:
    peaks = probabilities.max(axis=1)
    beam = [(float(peaks.prod()), probabilities.argmax(axis=1).tolist())]
    if beam[0][0] > _CERTAIN:
        return beam
    for token in np.flatnonzero(peaks < 1 - _NEGLIGIBLE).tolist():
        row = probabilities[token] / peaks[token]
        choices = [
            (float(row[label]), label) for label in np.flatnonzero(row > _NEGLIGIBLE).tolist()
        ]
        beam = [
            (probability * ratio, [*labelling[:token], label, *labelling[token + 1 :]])
            for probability, labelling in beam
            for ratio, label in choices
        ]
        beam = sorted(beam, reverse=True)[:_BEAM]
    return beam
