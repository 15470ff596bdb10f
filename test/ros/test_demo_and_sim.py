import json
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from PIL import Image

from wayword_core.trajectory import Trajectory
from wayword_core.world import load_world

from ros_harness import Operator, drove_right

WAYWORD = [sys.executable, "-m", "wayword_app"]


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)


def test_the_demo_drives_and_saves_a_picture(tmp_path):
    output = subprocess.check_output(
        [*WAYWORD, "demo", "--json", "--speed", "20"], cwd=tmp_path, timeout=200
    )
    report = json.loads(output)
    driven = Trajectory(np.array(report["trajectory"]))
    assert driven.length > 15
    assert drove_right(load_world(), driven, report["formula"])
    assert Image.open(tmp_path / "wayword-demo.png").width > 1000


@pytest.mark.parametrize("cue", ["Starting the nodes", "Still to do"])
def test_ctrl_c_leaves_no_process_and_no_traceback(tmp_path, cue):
    demo = subprocess.Popen([*WAYWORD, "demo"], cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    assert any(cue in line for line in demo.stderr)
    time.sleep(0.1)
    children = psutil.Process(demo.pid).children(recursive=True)
    demo.send_signal(signal.SIGINT)
    assert "Traceback" not in demo.communicate(timeout=60)[1]
    assert children
    assert psutil.wait_procs(children, timeout=5)[1] == []


def test_two_robots_in_two_namespaces_and_none_outlives_a_killed_supervisor(domain):
    sims = [
        subprocess.Popen([*WAYWORD, "sim", "--speed", "5", "--namespace", name]) for name in "ab"
    ]
    try:
        with Operator(domain, "a") as first, Operator(domain, "b") as second:
            first.wait_until_idle()
            second.wait_until_idle()
            first.say("never enter the kitchen")
            first.reply("OK")
            assert second.carry_out("go to the kitchen").startswith("Done")
            assert "standing rule" in first.carry_out("go to the kitchen")
            assert first.driven().length == 0
    finally:
        nodes = [node for sim in sims for node in psutil.Process(sim.pid).children()]
        sims[0].terminate()
        sims[1].kill()
    assert [sim.wait(30) for sim in sims] == [0, -signal.SIGKILL]
    assert len(nodes) == 10
    assert [
        n for n in psutil.wait_procs(nodes, timeout=15)[1] if n.status() != psutil.STATUS_ZOMBIE
    ] == []
