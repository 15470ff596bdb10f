"""Every hyperparameter. The defaults are the authors', but for `precision`."""

from enum import Enum

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gridworld_sim.language import Subset
from wayword_core.errors import InputError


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


def _usual_discount(earlier: dict[str, object]) -> float:
    # Undiscounted, a detour's shaped rewards cancel, so fresh targets tie all safe actions.
    return 1.0 if earlier.get("update") is Update.STORED else 0.9


class Settings(BaseModel):
    """An iteration is one episode for each training sentence, then one gradient step."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    subset: Subset = Subset.COMMA
    fusion: Fusion = Fusion.CONCATENATION
    replay: Replay = Replay.PRIORITISED
    update: Update = Update.STORED
    precision: Precision = Precision.AUTO
    held_out: float = Field(default=0.1, ge=0, lt=1)  # share of the 21 visiting orders
    seed: int = Field(default=0, ge=0, le=2**32)
    iterations: int = Field(default=4000, ge=1)
    discount: float = Field(default_factory=_usual_discount, ge=0, le=1)
    learning_rate: float = Field(default=1e-3, gt=0)
    batch_size: int = Field(default=512, ge=1)
    replay_capacity: int = Field(default=1_000_000, ge=1)  # transitions
    priority_floor: float = Field(default=0.01, gt=0)  # added to each absolute error
    first_epsilon: float = Field(default=0.95, ge=0, le=1)
    last_epsilon: float = Field(default=0.01, ge=0, le=1)
    step_limit: int = Field(default=30, ge=1)  # of a training episode
    refresh_every: int = Field(default=5, ge=1)  # iterations between copies to the frozen network
    test_every: int = Field(default=10, ge=1)  # refreshes between greedy tests
    checkpoint_every: int = Field(default=10, ge=1)  # greedy tests between checkpoints

    @classmethod
    def chosen(cls, **choices: object) -> "Settings":
        """Whatever is None takes its default. Raises InputError."""
        given = {name: value for name, value in choices.items() if value is not None}
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f"{fault['loc'][0]}: {fault['msg']}") from error

    def epsilon(self, iteration: int) -> float:
        fall = (self.first_epsilon - self.last_epsilon) * iteration / self.iterations
        return self.first_epsilon - fall
