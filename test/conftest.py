from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_collection_modifyitems(items):
    """DDS discovery sometimes takes seconds, so a test between processes gets a second try."""
    for item in items:
        if {"domain", "operator", "stack"}.intersection(item.fixturenames):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True)
def private_state(tmp_path, monkeypatch):
    """No test reads or writes the user's stored rules."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "worlds").is_dir():
        pytest.skip("the public maps and data sets in ../shared are absent")
    return SHARED


@pytest.fixture(scope="session")
def house_commands():
    """Commands for the public house map, with what they mean."""
    return {
        "go to the bedroom via the balcony": "F(balcony & F bedroom)",
        "avoid the rug and go to the bedroom": "G !rug & F bedroom",
        "go to the gym, go to the kitchen, but first go to the dining area": (
            "F(dining_area & F(gym & F kitchen))"
        ),
        "go to the kitchen and the gym": "F kitchen & F gym",
    }
