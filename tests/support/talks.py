"""Talks whose words are tones at known times, with a drawn presenter and slides."""

import json

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tests.support.videos import RATE, photo, strength, tone, write_clip, write_wav

WORD, GAP, STOP = 0.24, 0.08, 0.4  # seconds


class Talk:
    """Each word is a tone of its own pitch. "_" is a second of silence. As a provider, it transcribes itself."""

    name = "known words"

    def __init__(self, text, language="English"):
        self.words, self.language, self.calls, at = [], language, 0, 0.3
        for word in text.split():
            if word != "_":
                self.words.append((word, round(at, 2), round(at + WORD, 2)))
            at += 1 if word == "_" else WORD + (STOP if word[-1] in ".?" else GAP)
        self.seconds = round(at, 1)
        self.sound = np.random.default_rng(0).normal(0, 0.001, round(self.seconds * RATE)).astype(np.float32)
        for number, (_, start, _) in enumerate(self.words):
            said = tone(WORD, self.pitch(number))
            edges = np.minimum(np.arange(len(said)), np.arange(len(said))[::-1]).clip(max=480) / 480
            self.sound[round(start * RATE) :][: len(said)] += said * edges

    @staticmethod
    def pitch(number):
        return 300 + 70 * number

    def __call__(self, job):
        self.calls += 1
        passages, sentence = [], []
        for word in self.words:
            sentence.append(word)
            if word[0][-1] in ".?" or word is self.words[-1]:
                text = " ".join(one[0] for one in sentence)
                passages.append(
                    {"kind": "speech", "text": text, "start": sentence[0][1], "end": word[2], "words": sentence}
                )
                sentence = []
        return json.dumps({"facts": {"language": self.language}, "passages": passages})

    @property
    def providers(self):
        return {"understand-audio": self, "understand-video": self}

    def wav(self, path):
        return write_wav(path, self.sound)

    def clip(self, path, paint=lambda time: (90, 110, 130), size=(96, 54)):
        return write_clip(path, paint, np.arange(round(self.seconds * 10)) / 10, size=size, sound=self.sound)

    def heard_in(self, sound):
        """Each word that sounds, with its start and its length."""
        loud = np.convolve(np.abs(sound), np.ones(240) / 240, "same") > 0.04
        found = []
        for first, last in np.flatnonzero(np.diff(np.concatenate([[False], loud, [False]]))).reshape(-1, 2) / RATE:
            number = max(range(len(self.words)), key=lambda one: strength(sound, self.pitch(one), first, last + 0.02))
            found.append((self.words[number][0], first, last - first))
        return found

    def text_of(self, sound):
        """Fails if a word has been cut through."""
        heard = self.heard_in(sound)
        assert all(abs(seconds - WORD) < 0.03 for _, _, seconds in heard), heard
        return " ".join(word for word, _, _ in heard)


def presenter(size, x=0.5, y=0.4, height=0.36, mouth=0.3, ground=None):
    """A drawn person, the middle of whose face is at these shares of the picture."""
    picture = (ground or photo(size, ground=(96, 112, 124))).resize((2 * size[0], 2 * size[1]))
    draw, unit = ImageDraw.Draw(picture), height * size[1]

    def oval(across, down, width, tall, colour):
        middle = np.array([2 * x * size[0] + across * unit, 2 * y * size[1] + down * unit])
        reach = unit * np.array([width, tall])
        draw.ellipse([*(middle - reach), *(middle + reach)], fill=colour)

    oval(0, 3.5, 1.95, 2.3, (30, 78, 92))
    oval(0, -0.12, 0.95, 1.14, (52, 34, 28))
    oval(0, 1.02, 0.36, 0.5, (190, 138, 108))
    oval(0, 0.06, 0.75, 0.98, (218, 166, 134))
    oval(-0.2, -0.78, 0.62, 0.3, (52, 34, 28))
    for side in (-1, 1):
        oval(0.31 * side, -0.3, 0.19, 0.035, (62, 42, 34))
        oval(0.31 * side, -0.1, 0.16, 0.08, (245, 240, 235))
        oval(0.31 * side, -0.1, 0.075, 0.078, (48, 34, 28))
    oval(0, 0.26, 0.13, 0.075, (190, 134, 104))
    oval(0, 0.57, 0.25, 0.06 + 0.07 * mouth, (170, 84, 84))
    oval(0, 0.57, 0.19, 0.012 + 0.06 * mouth, (80, 30, 34))
    return picture.filter(ImageFilter.GaussianBlur(1)).reduce(2)


def slide(size, lines=("Quarterly figures for the north", "Sales rose in every month", "Costs stayed where they were")):
    """Lettering from edge to edge, between a red bar at the left and a blue one at the right."""
    picture = Image.new("RGB", size, "white")
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(size[1] / 10)
    for number, line in enumerate(lines):
        draw.text((size[0] * 0.08, size[1] * (0.2 + 0.2 * number)), line, "black", font)
    draw.rectangle([0, 0, size[0] * 0.04, size[1]], (220, 30, 30))
    draw.rectangle([size[0] * 0.96, 0, size[0], size[1]], (30, 50, 220))
    return picture
