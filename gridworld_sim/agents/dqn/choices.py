"""The variants of the agent. Light enough for the command line to import."""

from enum import Enum


class Fusion(str, Enum):
    """How the instruction meets the frames."""

    CONCATENATION = "cat"
    GATED_ATTENTION = "ga"


class Replay(str, Enum):
    UNIFORM = "uniform"
    PRIORITISED = "prioritised"


class Update(str, Enum):
    """Where a transition's target comes from."""

    STORED = "stored"  # the authors': worked out once, when the episode is played
    STANDARD = "standard"  # worked out at each replay, by the frozen copy
    DOUBLE = "double"  # likewise, but for the action that the learning network prefers


class Precision(str, Enum):
    """Of the large matrix products in training. Weights and Q-values are always float32."""

    AUTO = "auto"  # bfloat16 where the CPU has instructions for it
    FLOAT32 = "float32"
    BFLOAT16 = "bfloat16"
