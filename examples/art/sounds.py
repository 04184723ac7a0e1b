"""The games' sounds and their tune, made from sines and noise."""

import io
import subprocess
import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22050
BEAT = 0.36  # seconds
# A bar of six beats to each word, in semitones above D. A full stop holds the note before.
MELODY = "7.97.5 2.0.2. 5.7975 7..... c.ec.9 7.9c97 5.2.52 0....."
BASS = (0, -3, -7, -5, -3, -5, -7, 0)

Samples = NDArray[np.float64]


def clock(seconds: float) -> Samples:
    times: Samples = np.arange(round(seconds * RATE)) / RATE
    return times


def dying(samples: Samples, half_life: float, attack: float = 0.003) -> Samples:
    """It starts and ends at zero, so that it does not click."""
    t = np.arange(len(samples)) / RATE
    ends = np.minimum(np.minimum(t / attack, (t[-1] - t) / 0.01), 1)
    shaped: Samples = samples * ends * 0.5 ** (t / half_life)
    return shaped


def glide(seconds: float, start: float, end: float) -> Samples:
    pitch = np.geomspace(start, end, len(clock(seconds)))
    samples: Samples = np.sin(np.cumsum(pitch) * 2 * np.pi / RATE)
    return samples


def noise(seconds: float, hertz: float) -> Samples:
    """With little in it above that pitch."""
    window = np.hanning(round(2 * RATE / hertz))
    white = np.random.default_rng(1).uniform(-1, 1, len(clock(seconds)))
    return np.convolve(white, window / np.linalg.norm(window), "same")


def note(semitones: float, seconds: float, partials: Sequence[tuple[float, float]],
         half_life: float) -> Samples:
    """Each partial is a ratio of pitch and a strength. The higher ones die sooner."""
    turn = clock(seconds) * 2 * np.pi * 293.66 * 2 ** (semitones / 12)
    return mixed(seconds, [(0, strength * dying(np.sin(turn * ratio), half_life / ratio))
                           for ratio, strength in partials])


def pluck(semitones: float) -> Samples:
    return note(semitones, 2, [(n, 1 / n ** 1.3) for n in range(1, 8)], 0.35)


def bell(semitones: float, seconds: float = 1) -> Samples:
    return note(semitones, seconds, [(1, 1), (2, 0.4), (2.76, 0.25), (5.4, 0.1)], seconds / 5)


def mixed(seconds: float, parts: Sequence[tuple[float, Samples]]) -> Samples:
    """What runs past the end comes in again at the start, as it does in a loop."""
    whole = np.zeros(len(clock(seconds)))
    for start, part in parts:
        np.add.at(whole, (round(start * RATE) + np.arange(len(part))) % len(whole), part)
    return whole


def tune() -> Samples:
    beats = MELODY.replace(" ", "")
    melody = [(i * BEAT, pluck(int(letter, 16))) for i, letter in enumerate(beats) if letter != "."]
    bass = [((6 * bar + beat) * BEAT, 0.6 * pluck(root - 12 + step))
            for bar, root in enumerate(BASS) for beat, step in ((0, 0), (2, 7), (4, 12))]
    return mixed(len(beats) * BEAT, melody + bass)


def effects() -> dict[str, Samples]:
    thud = dying(glide(0.2, 150, 55) + 0.4 * noise(0.2, 900), 0.03)
    return {
        "step": dying(noise(0.09, 1800) + glide(0.09, 170, 90), 0.014),
        "jump": dying(glide(0.16, 260, 620), 0.05),
        "swish": dying(noise(0.2, 5000) - 0.6 * noise(0.2, 1500), 0.025, attack=0.09),
        "thud": thud,
        "crumble": mixed(0.5, [(0, dying(noise(0.5, 2500), 0.08)), (0, thud), (0.12, 0.6 * thud)]),
        "ouch": dying(glide(0.4, 520, 130), 0.12),
        "chime": mixed(1.1, [(0, bell(19)), (0.09, bell(24))]),
        "win": mixed(2.1, [(0.14 * i, bell(pitch, 1.5))
                           for i, pitch in enumerate((12, 14, 19, 21, 24))]),
        "grind": noise(1, 260) * (1 + 0.3 * np.sin(clock(1) * 2 * np.pi * 9)),
    }


def wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes(np.round(samples / abs(samples).max() * 26000).astype("<i2").tobytes())
    return file.getvalue()


def save(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, samples in effects().items():
        (folder / f"{name}.wav").write_bytes(wav(samples))
    subprocess.run(["oggenc", "--quiet", "--serial", "1", "-o", folder / "tune.ogg", "-"],
                   input=wav(tune()), check=True)
