"""A vector for the sound of a voice, from Resemblyzer's encoder: three LSTM layers, which numpy runs fast enough."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from omniio_langgraph.media.audio.io import Samples
from omniio_langgraph.media.audio.voice_activity import RATE

# As the encoder was trained.
FRAME, HOP, BANDS, LAYERS, WIDTH = 400, 160, 40, 3, 256
FRAMES = 160
LEVEL = 10 ** (-26 / 20)

STRIPS = 64


def voiceprints(clips: Sequence[Samples]) -> Samples:
    """A row of length 1 for each clip of one channel at RATE. A clip is repeated or cut to 1.6 seconds."""
    weights = _weights()
    signal = np.stack([_mel(clip) for clip in clips], axis=1)
    for layer in range(LAYERS):
        inputs = signal.reshape(-1, signal.shape[2]) @ weights[f"lstm.weight_ih_l{layer}"]
        inputs += weights[f"lstm.bias_ih_l{layer}"] + weights[f"lstm.bias_hh_l{layer}"]
        signal = _lstm(inputs.reshape(FRAMES, len(clips), -1), weights[f"lstm.weight_hh_l{layer}"])
    return unit(np.maximum(signal[-1] @ weights["linear.weight"] + weights["linear.bias"], 0))


def unit(vectors: Samples) -> Samples:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9), np.float32)


def _lstm(inputs: Samples, recurrent: Samples) -> Samples:
    outputs = np.empty((*inputs.shape[:2], WIDTH), np.float32)
    hidden = cell = np.zeros_like(outputs[0])
    # BLAS shares a larger product among threads, which wait for each other at every step if the cores are busy.
    strips = np.stack(np.split(recurrent, STRIPS, axis=1))
    for step, given in enumerate(inputs):
        fed_back = (hidden @ strips).swapaxes(0, 1).reshape(given.shape)
        admit, keep, new, emit = np.split(given + fed_back, 4, axis=1)
        cell = _sigmoid(keep) * cell + _sigmoid(admit) * np.tanh(new)
        outputs[step] = hidden = _sigmoid(emit) * np.tanh(cell)
    return outputs


def _sigmoid(values: Samples) -> Samples:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values), np.float32)


def _mel(clip: Samples) -> Samples:
    sound = np.resize(clip, (FRAMES - 1) * HOP + FRAME)
    frames = sliding_window_view(sound * (LEVEL / (sound.std() + 1e-9)), FRAME)[::HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(FRAME + 1)[:-1])) ** 2
    return np.asarray(np.einsum("ij,jk", power, _filters()), np.float32)


@cache
def _filters() -> Samples:
    """Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz, its 15th mel."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / growth, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * growth))
    hertz = np.fft.rfftfreq(FRAME, 1 / RATE)
    corners = sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, one, [0, 2 / (one[2] - one[0]), 0]) for one in corners], np.float32).T


@cache
def _weights() -> dict[str, Samples]:
    with np.load(Path(__file__).with_name("weights") / "resemblyzer.npz") as stored:
        return {
            name: np.ascontiguousarray((stored[name] * stored.get(f"{name}.scale", 1)).T, np.float32)
            for name in stored
            if not name.endswith(".scale")
        }
