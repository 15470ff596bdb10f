"""What can be tuned in the executor. Each field is also a ROS parameter."""

from pydantic import BaseModel, ConfigDict, Field


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    control_period: float = Field(
        default=0.05, ge=0.01, le=0.2, description="Seconds between velocities."
    )
    pose_timeout: float = Field(
        default=0.4,
        ge=0.05,
        le=5.0,
        description="Seconds without a new pose after which the robot stops.",
    )
    scan_timeout: float = Field(
        default=0.6,
        ge=0.05,
        le=5.0,
        description="Seconds without a new scan after which the robot stops.",
    )
    use_scan: bool = Field(
        default=True,
        description="Whether there is a laser. Without one, only the map prevents collisions.",
    )
    confirm: bool = Field(default=False, description="Read each command back and wait for 'yes'.")
    confirm_timeout: float = Field(
        default=30.0,
        ge=1.0,
        le=600.0,
        description="Seconds after which an unanswered read-back expires.",
    )
    patience: float = Field(
        default=30.0,
        ge=0.0,
        le=3600.0,
        description="Seconds to wait for a shut way or a lost sensor before the mission fails.",
    )
    translate_timeout: float = Field(
        default=15.0, ge=0.1, le=600.0, description="Seconds to wait for the translator."
    )
    planning_time: float = Field(
        default=10.0, ge=0.1, le=600.0, description="Seconds for which the planner may search."
    )
    laps: int = Field(
        default=0, ge=0, le=1_000_000, description="Laps after which a patrol ends; 0 is never."
    )
