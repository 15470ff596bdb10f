"""Recordings of spoken commands to what they mean."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from speech_node.extra import needing_extra
from speech_node.wording import DEFAULT_WAKE_WORD, after_wake_word
from wayword_app.api import Wayword
from wayword_app.report import Report
from wayword_core.errors import Status


def translate_audio(
    robot: Wayword, paths: Iterable[Path | str], speech_model: str = ""
) -> Iterator[Report]:
    """A report for each file, which holds one command; its `text` is what was heard.

    `speech_model` is a Whisper model's name or folder; empty for the default. A bad file or model
    raises InputError.
    """
    with needing_extra():
        from speech_node.sound import RATE, read_file
        from speech_node.transcriber import Transcriber
        from speech_node.utterances import MAX_SECONDS, speech_in
        from speech_node.whisper import Whisper

    transcriber = None  # loaded late, so that a mistyped path doesn't wait for a download
    for path in paths:
        with needing_extra():
            speech = speech_in(read_file(Path(path)))
        if not len(speech):
            yield _refusal("", "I heard no speech")
            continue
        if len(speech) > (MAX_SECONDS + 1) * RATE:
            yield _refusal("", f"that is too long: a spoken command may last {MAX_SECONDS} s")
            continue
        transcriber = transcriber or Transcriber(
            Whisper(speech_model), DEFAULT_WAKE_WORD, robot.world
        )
        began = time.perf_counter()
        heard, is_sure = transcriber.transcribe(speech)
        listening_ms = 1000 * (time.perf_counter() - began)
        text = after_wake_word(heard, DEFAULT_WAKE_WORD, transcriber.names) or heard
        doubt = f'I\'m not sure that I heard "{text}" right'
        report = robot.translate(text) if is_sure else _refusal(text, doubt)
        yield replace(report, ms=report.ms + listening_ms)


def _refusal(text: str, reason: str) -> Report:
    return Report(text, Status.REFUSED.value, reason)
