import sys

import numpy as np
import pytest
import soundfile
import soxr
from huggingface_hub import hf_hub_download

from speech_node.model_store import converted_model
from wayword_app import Wayword
from wayword_app.hearing import translate_audio
from wayword_core.errors import InputError

from spoken import TEST_MODEL, synthesise


@pytest.fixture(scope="module")
def robot():
    return Wayword()


@pytest.fixture
def command(tmp_path):
    soundfile.write(tmp_path / "command.wav", *synthesise("Robot, go to the library."))
    return tmp_path / "command.wav"


def test_every_format_means_the_same(robot, tmp_path):
    samples, rate = synthesise("Robot, go to the library.")
    formats = {
        "a.wav": (8000, [1], "PCM_U8"),
        "café au lait.wav": (96000, [0, 1], "FLOAT"),
        "quiet.flac": (44100, [0.02, 0.02], "PCM_24"),
        "d.ogg": (48000, [0.8], "VORBIS"),
    }
    for name, (new_rate, gains, subtype) in formats.items():
        sound = np.outer(soxr.resample(samples, rate, new_rate), gains)
        soundfile.write(tmp_path / name, sound, new_rate, subtype)
    reports = translate_audio(robot, [tmp_path / name for name in formats], TEST_MODEL)
    assert [report.formula for report in reports] == ["F library"] * 4


def test_a_file_needs_no_wake_word_and_loses_nothing_after_a_pause(robot, tmp_path):
    (first, rate), (second, _) = synthesise("Go to the kitchen."), synthesise("Then the library.")
    soundfile.write(tmp_path / "a.wav", np.concatenate([first, np.zeros(2 * rate), second]), rate)
    [report] = translate_audio(robot, [tmp_path / "a.wav"], TEST_MODEL)
    assert report.formula == "F(kitchen & F library)"


def test_a_name_is_recognised_as_the_world_spells_it(tmp_path):
    (tmp_path / "world.yaml").write_text(
        "bounds: [0, 0, 5, 5]\nstart: [1, 1, 0]\nplaces: {Steaven Hall: {box: [2, 2, 4, 4]}}"
    )
    soundfile.write(tmp_path / "a.wav", *synthesise("Go to Steven Hall."))
    [report] = translate_audio(Wayword(tmp_path / "world.yaml"), [tmp_path / "a.wav"], TEST_MODEL)
    assert (report.text.lower(), report.formula) == ("go to steaven hall.", "F steaven_hall")


def test_silence_and_a_long_speech_are_refused(robot, tmp_path):
    samples, rate = synthesise("Go to the kitchen.")
    sounds = {"empty.wav": samples[:0], "silent.wav": samples * 0, "long.wav": np.tile(samples, 40)}
    for name, sound in sounds.items():
        soundfile.write(tmp_path / name, sound, rate)
    reports = list(translate_audio(robot, [tmp_path / name for name in sounds], TEST_MODEL))
    assert {report.status for report in reports} == {"refused"}
    assert [r.reason[:16] for r in reports] == ["I heard no speec"] * 2 + ["that is too long"]


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "directory"),
        (lambda path: path.write_text("go to the lab"), "not readable as WAV"),
        (lambda path: soundfile.write(path, [np.nan], 8000, "FLOAT"), "not finite"),
        (lambda path: soundfile.write(path, [0.0], 10), "sample rate"),
        (lambda path: soundfile.write(path, np.zeros(8000 * 121), 8000), "longer than 120 s"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(robot, tmp_path, write, cause):
    write(tmp_path / "bad.wav")
    with pytest.raises(InputError, match=f"bad.wav: .*{cause}"):
        next(translate_audio(robot, [tmp_path / "bad.wav"], TEST_MODEL))


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg"])
def test_a_truncated_file_is_never_half_a_command(robot, tmp_path, suffix):
    path = tmp_path / f"cut.{suffix}"
    (first, rate), (second, _) = synthesise("Go to the kitchen."), synthesise("Then the library.")
    soundfile.write(path, np.concatenate([first, second]), rate)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(InputError, match=f"cut.{suffix}"):
        next(translate_audio(robot, [path], TEST_MODEL))


def test_a_wav_that_was_written_to_a_pipe_is_whole(robot, command):
    wav = command.read_bytes()
    command.write_bytes(wav[:40] + b"\xff" * 4 + wav[44:])
    assert next(translate_audio(robot, [command], TEST_MODEL)).formula == "F library"


def test_a_model_may_be_a_folder(robot, command, tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    for name in ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors"):
        with pytest.raises(InputError, match=f"has no {name}"):
            next(translate_audio(robot, [command], str(folder)))
        (folder / name).symlink_to(hf_hub_download(TEST_MODEL, name))
    assert next(translate_audio(robot, [command], str(folder))).formula == "F library"
    (folder / "model.safetensors").unlink()
    (folder / "model.safetensors").write_text("truncated")
    with pytest.raises(InputError, match="can't load the speech model"):
        next(translate_audio(robot, [command], str(folder)))


def test_a_missing_extra_says_how_to_install_it(robot, command, monkeypatch):
    monkeypatch.delitem(sys.modules, "speech_node.sound")
    monkeypatch.setitem(sys.modules, "soxr", None)  # Python's way to make an import fail
    with pytest.raises(InputError, match=r"needs soxr.*\.\[speech\]"):
        next(translate_audio(robot, [command]))


def test_a_damaged_cache_names_the_folder_to_delete(robot, command, tmp_path, monkeypatch):
    name = converted_model(TEST_MODEL).name
    (tmp_path / "wayword" / "speech" / name).mkdir(parents=True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(InputError, match=f"delete .*{name}"):
        next(translate_audio(robot, [command], TEST_MODEL))
