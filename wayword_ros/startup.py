"""Runs a node until it is told to end, and lets it finish properly."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import rclpy
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from wayword_core.errors import InputError
from wayword_ros.nodes import BAD_INPUT

_Model = TypeVar("_Model", bound=BaseModel)


class WaywordNode(Node):
    def read_parameters(self, model: type[_Model]) -> _Model:
        """Declares a read-only parameter for each field of the model. Raises InputError."""
        values = {}
        for name, field in model.model_fields.items():
            # pydantic judges the value, so that 10 passes for 10.0 and a fault names its cause.
            override = self._parameter_overrides.get(name)
            values[name] = override.value if override else field.default
        try:
            parameters = model.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f"parameter {fault['loc'][0]}: {fault['msg']}") from error
        for name, value in parameters.model_dump(mode="json").items():
            descriptor = _descriptor(model.model_fields[name])
            self.declare_parameter(name, value, descriptor, ignore_override=True)
        return parameters

    def wind_down(self) -> None:
        """Called last, while messages can still be sent."""


def spin(make_node: Callable[[], WaywordNode]) -> None:
    """Ends on SIGINT, SIGTERM, SIGHUP or the death of a supervisor; exits with 2 on bad input."""
    ending, parent = threading.Event(), os.getppid()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:  # spare nohup
            signal.signal(number, lambda *_: ending.set())
    # rclpy's own handler would end the context before a last zero velocity could go out.
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    supervised = "WAYWORD_SUPERVISED" in os.environ
    node = None
    try:
        node, executor = make_node(), SingleThreadedExecutor()
        executor.add_node(node)
        while not ending.is_set() and not (supervised and os.getppid() != parent):
            executor.spin_once(timeout_sec=0.2)
    except InputError as error:
        print(f"wayword: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    finally:
        if node:
            node.wind_down()
            node.destroy_node()
        rclpy.shutdown()


def _descriptor(field: FieldInfo) -> ParameterDescriptor:
    descriptor = ParameterDescriptor(description=field.description or "", read_only=True)
    bounds: dict[str, Any] = {
        name: getattr(bound, name)
        for bound in field.metadata
        for name in ("ge", "le")
        if hasattr(bound, name)
    }
    if bounds and field.annotation is int:
        descriptor.integer_range = [IntegerRange(from_value=bounds["ge"], to_value=bounds["le"])]
    elif bounds:
        span = FloatingPointRange(from_value=bounds["ge"], to_value=bounds["le"])
        descriptor.floating_point_range = [span]
    return descriptor
