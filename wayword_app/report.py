"""The answer to one command."""

import math
from dataclasses import dataclass, fields, replace
from typing import Any

from wayword_core.contracts import Translation
from wayword_core.trajectory import Trajectory


@dataclass(frozen=True)
class Report:
    """`status` is ok, refused, infeasible, timeout or failed, and `reason` says why not ok.

    `intent` is mission, rule, lift or extend. `trajectory` has rows of [t (s), x (m), y (m),
    yaw (rad)], and a patrol returns to its row `loop_from`. `log_odds` is the planned trajectory's
    RSTL score, and `ms` all the time spent translating and planning. What was not reached is None.
    """

    text: str
    status: str = "ok"
    reason: str = ""
    formula: str | None = None
    readback: str | None = None
    intent: str | None = None
    confidence: float = 0.0
    note: str = ""
    trajectory: list[list[float]] | None = None
    loop_from: int | None = None
    log_odds: float | None = None
    ms: float = 0.0

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    def with_meaning(self, translation: Translation | None) -> "Report":
        if translation is None:
            return self
        return replace(
            self,
            formula=str(translation.formula),
            readback=translation.readback,
            intent=translation.intent.value,
            confidence=float(translation.confidence),
        )

    def with_trajectory(self, trajectory: Trajectory, log_odds: float) -> "Report":
        loop_from = None if trajectory.loop_from is None else int(trajectory.loop_from)
        rows = trajectory.rows.tolist()
        return replace(self, trajectory=rows, loop_from=loop_from, log_odds=float(log_odds))

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON, which has no infinity: the score of `true` becomes null."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        if self.log_odds is not None and not math.isfinite(self.log_odds):
            values["log_odds"] = None
        return values
