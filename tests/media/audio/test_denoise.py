import numpy as np
import pytest
from scipy.signal import correlate, stft

from omniio_langgraph.media.audio.denoise import denoised
from omniio_langgraph.media.audio.levelling import levelled
from tests.support.sounds import decibels, decoded

RATE = 16000


def clean(sound, rate=RATE, block=10**9):
    sound = np.asarray(sound, np.float32)
    return np.concatenate(list(denoised((sound[at : at + block] for at in range(0, len(sound), block)), rate)))


def pink(size):
    """With nothing under 50 Hz, which would be too easy to remove."""
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=size)) * (hertz > 50) / np.sqrt(hertz + 1)
    noise = np.fft.irfft(spectrum, size)
    return noise / noise.std()


def si_sdr(found, true):
    target = true * (found @ true) / (true @ true)
    return decibels(target) - decibels(found - target)


@pytest.mark.parametrize(
    ("rate", "shape"), [(8000, (1, 1)), (11025, (97, 2)), (44100, (9001, 2)), (96000, (5000, 1)), (16000, (700,))]
)
def test_as_many_samples_come_out_as_went_in_and_silence_stays_silent(rate, shape):
    out = clean(np.random.default_rng(1).normal(size=shape) / 10, rate, 333)
    assert (out.shape, out.dtype, np.isfinite(out).all()) == (shape, np.float32, True)
    assert not clean(np.zeros(shape), rate).any()
    assert list(denoised([], rate)) == []


@pytest.mark.slow
def test_speech_in_pink_noise_gains_4_db_in_its_place_and_clean_speech_is_left(make_omni, steady_voice):
    text = "The harbour wakes before the town does. The first boats leave while it is still dark."
    made = make_omni(config=steady_voice).task("generate-speech", text, {"format": "wav"}).files[0]
    speech = np.tile(decoded(made).mean(axis=1)[::3], 7)  # long enough to be filtered in two blocks
    noisy = speech + pink(len(speech)) * speech.std() / 10 ** (5 / 20)
    out = clean(noisy[:, None], block=12345)[:, 0]
    assert si_sdr(out, speech) - si_sdr(noisy, speech) > 4
    assert correlate(out, speech).argmax() == len(speech) - 1
    assert si_sdr(clean(speech[:, None])[:, 0], speech) > 30


def test_what_is_left_of_noise_is_much_quieter_and_does_not_warble():
    noise = pink(3 * RATE) / 20
    out = clean(noise[:, None])[:, 0]

    def peakiness(sound):
        power = np.abs(stft(sound, nperseg=512)[2][8:-1, 2:-2]) ** 2
        return np.mean((power / power.mean(axis=1, keepdims=True)) ** 2)

    assert decibels(noise) - decibels(out) > 12
    assert peakiness(out) < 1.3 * peakiness(noise)


def test_a_gate_lowers_a_pause_by_12_db_and_leaves_a_quiet_voice():
    sound = pink(6 * RATE) * np.repeat([0.1, 0.001, 0.001, 0.001, 0.01, 0.1], RATE)
    out = np.concatenate(list(levelled(lambda: iter([sound[:, None]]), RATE, evens=False, gates=True)()))[:, 0]
    assert decibels(sound[2 * RATE : 3 * RATE]) - decibels(out[2 * RATE : 3 * RATE]) == pytest.approx(12, abs=0.1)
    assert np.allclose(out[4 * RATE :], sound[4 * RATE :]) and np.allclose(out[:RATE], sound[:RATE])
