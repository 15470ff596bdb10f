import importlib.util

import pytest

if not (importlib.util.find_spec("rclpy") and importlib.util.find_spec("wayword")):
    pytest.skip("ROS or the built interfaces are absent: use ./run test", allow_module_level=True)


@pytest.fixture
def domain():
    from ros_harness import private_domain

    with private_domain() as context:
        yield context
