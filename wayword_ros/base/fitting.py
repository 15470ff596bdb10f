"""The parameters that fit the executor to a robot."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Fitting(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    world: str = Field(default="", description="The world file; empty for the bundled one.")
    simulated: bool = Field(
        default=False, description="Use the simulator's topics, under sim/, whatever is set below."
    )
    keep_rules: bool = Field(default=True, description="Store standing rules across restarts.")
    cmd_vel_topic: str = Field(default="cmd_vel", description="Where velocities go.")
    cmd_vel_type: Literal["auto", "twist", "twist_stamped"] = Field(
        default="auto", description="auto, twist or twist_stamped; auto follows the subscriber."
    )
    pose_topic: str = Field(
        default="",
        description="Odometry, PoseStamped or PoseWithCovarianceStamped in the map frame, at 5 Hz"
        " or more; empty to use tf.",
    )
    scan_topic: str = Field(default="scan", description="The laser.")
    map_topic: str = Field(default="map", description="The map, if the world file names none.")
    map_frame: str = Field(default="map", description="The frame of the map and the places.")
    base_frame: str = Field(default="base_link", description="The frame of the robot's centre.")
    link_timeout: float = Field(
        default=0.0,
        ge=0.0,
        le=600.0,
        description="Seconds without word from the translator and the planner after which the robot"
        " stops, because a 'stop' could not reach it either; 0 is never.",
    )

    def resolved(self) -> "Fitting":
        """In simulation, no parameter can send a velocity to where a real base listens."""
        if not self.simulated:
            return self
        defaults = Fitting(world=self.world, simulated=True, keep_rules=self.keep_rules)
        topics = {f"{name}_topic": f"sim/{name}" for name in ("cmd_vel", "scan", "map")}
        return defaults.model_copy(
            update={**topics, "pose_topic": "sim/odom", "cmd_vel_type": "twist"}
        )
