"""Synthetic speech for tests, and a way to play it to the speech node."""

import numpy as np

from benchmarks.speech.voices import synthesise

TEST_MODEL = "openai/whisper-tiny"


def speak(operator, text):
    """Publishes an utterance on `audio`, once the speech node listens, and a second of silence."""
    from wayword import msg

    from wayword_ros import qos

    samples, rate = synthesise(text)
    publishers = (p for p in operator.node.publishers if p.msg_type is msg.Audio)
    audio = next(publishers, None) or operator.node.create_publisher(msg.Audio, "audio", qos.EVENTS)
    if not audio.get_subscription_count():
        operator.wait_for(audio.get_subscription_count)
        operator.wait(0.3)  # for the other direction's discovery
    operator.replies.clear()
    padded = np.pad(samples, (rate // 4, rate))
    for start in range(0, len(padded), rate // 4):
        audio.publish(msg.Audio(rate=rate, samples=padded[start : start + rate // 4].tolist()))
