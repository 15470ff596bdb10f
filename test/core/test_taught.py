import random
import subprocess
import sys
import time

import pytest

from wayword_core.errors import InputError
from wayword_core.world import DEFAULT_WORLD, Correction, load_world
from wayword_core.world.schema import PlaceSection
from wayword_core.world.taught import TaughtStore

WRITER = """
import sys
from wayword_core.world import DEFAULT_WORLD, Correction
from wayword_core.world.taught import TaughtStore
for number in range(int(sys.argv[2])):
    correction = Correction(f"{sys.argv[1]} {number}", "F lab", "mission")
    TaughtStore(DEFAULT_WORLD).add_correction(correction)
    print(flush=True)
"""


def writer(name, count):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, name, str(count)], stdout=subprocess.PIPE
    )


def test_two_writers_at_once_lose_nothing():
    for process in [writer("first", 60), writer("second", 60)]:
        process.communicate()
    assert len(load_world().corrections) == 120


def test_a_kill_while_saving_loses_nothing_that_was_saved():
    rng = random.Random(0)
    for name in "abcd":
        with writer(name, 10_000) as process:
            process.stdout.readline()
            time.sleep(0.05 * rng.random())
            process.kill()
            saved = 1 + len(process.stdout.readlines())
        assert sum(c.text.startswith(name) for c in load_world().corrections) in (saved, saved + 1)


def test_the_first_released_format_still_opens():
    path = TaughtStore(DEFAULT_WORLD).path
    path.parent.mkdir(parents=True)
    path.write_text(
        '{"format": 1, "world": "office.yaml", "places": {"Base": {"circle": [2, 6, 0.5], "pose":'
        ' [2, 6, 1], "aliases": [], "sigma": 0}}, "corrections": [{"text": "lunch", "formula":'
        ' "F kitchen", "intent": "mission"}]}'
    )
    world = load_world()
    assert world.places["base"].pose == (2, 6, 1)
    assert world.corrections == (Correction("lunch", "F kitchen", "mission"),)


def test_a_newer_format_is_an_error_and_is_never_overwritten():
    store = TaughtStore(DEFAULT_WORLD)
    store.path.parent.mkdir(parents=True)
    store.path.write_text('{"format": 2}')
    with pytest.raises(InputError, match="newer release"):
        store.remove_place("base")
    assert store.path.read_text() == '{"format": 2}'


def test_it_is_keyed_by_the_real_path_and_the_world_file_has_the_last_word(tmp_path):
    (tmp_path / "link.yaml").symlink_to(DEFAULT_WORLD)
    store = TaughtStore(tmp_path / "link.yaml")
    store.add_place("base", PlaceSection(circle=(2, 6, 1)))
    store.add_place("Lab", PlaceSection(circle=(2, 6, 1)))
    assert (load_world().places["base"].taught, load_world().places["lab"].taught) == (True, False)
