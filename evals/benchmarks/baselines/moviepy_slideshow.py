"""The benchmark's slideshow in moviepy: zooming photos, titles, dissolves and music. Prints the seconds that it took.

Each photo is reduced to the frame once, and each scene is composed only while it is seen, which spares moviepy work.
"""

import json
import sys
import time

import numpy as np
from moviepy import AudioFileClip, CompositeVideoClip, ImageClip, TextClip, vfx
from PIL import Image, ImageOps

SIZE, FPS = (1280, 720), 30
ZOOM, DISSOLVE = 0.16, 0.6
ENCODER = {"codec": "libx264", "preset": "veryfast", "threads": 4, "ffmpeg_params": ["-crf", "22"]}


def slideshow(path: str, photos: dict[str, str], music: str, seconds: float) -> None:
    each, clips = seconds / len(photos), []
    for number, (file, title) in enumerate(photos.items()):
        picture = ImageClip(np.asarray(ImageOps.fit(Image.open(file), SIZE)), duration=each + DISSOLVE)
        picture = picture.resized(lambda time: 1 + ZOOM * time / each).with_position("center")
        words = TextClip(text=title, font_size=70, color="white", margin=(20, 20), duration=each)
        clips += [
            picture.with_effects([vfx.CrossFadeIn(DISSOLVE)] if number else []).with_start(number * each),
            words.with_position((70, 560)).with_start(number * each),
        ]
    film = CompositeVideoClip(clips, SIZE, bg_color=(0, 0, 0)).with_duration(seconds).with_audio(AudioFileClip(music))
    sound = {"audio_codec": "aac", "audio_fps": 48000, "audio_bitrate": "128k", "temp_audiofile": f"{path}.m4a"}
    film.write_videofile(path, FPS, logger=None, **ENCODER, **sound)


if __name__ == "__main__":
    started = time.perf_counter()
    slideshow(sys.argv[2], **json.loads(sys.argv[1]))
    print(time.perf_counter() - started)
