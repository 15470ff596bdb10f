"""One command, from its arrival to its end."""

from collections.abc import Callable
from dataclasses import dataclass, field

from wayword_core.contracts import Plan, Translation
from wayword_core.errors import Status
from wayword_core.geometry import Pose


@dataclass(eq=False)
class Request:
    """`status` is None until the request ends; `reason` is then empty only if it ended well.

    `here` is where the robot stood when told, and `plan` the first route accepted for it. A
    request with a `target` is for that pose, and its text only describes it.
    """

    text: str
    is_formula: bool = False
    on_end: Callable[["Request"], None] = field(default=lambda _: None, repr=False)
    target: Pose | None = None
    number: int = 0
    here: Pose | None = None
    translation: Translation | None = None
    plan: Plan | None = None
    status: Status | None = None
    reason: str = ""

    @classmethod
    def for_pose(cls, target: Pose) -> "Request":
        return cls(f"go to the point ({target.x:.2f}, {target.y:.2f})", target=target)

    @property
    def readback(self) -> str:
        return self.translation.readback if self.translation else self.text

    def end(self, status: Status, reason: str = "") -> None:
        if self.status is None:
            self.status, self.reason = status, reason
            self.on_end(self)
