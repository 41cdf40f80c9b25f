"""edit-video: cut, join, retime, reframe, caption or convert clips, or take frames or the sound out of them."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.io import FORMATS, write_audio
from omniio_langgraph.media.audio.speech import Span, Speech, after_cuts
from omniio_langgraph.media.audio.splicing import Piece, within
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.canvas.brand import Brand, branded
from omniio_langgraph.media.canvas.theme import Theme, make_theme
from omniio_langgraph.media.content.sizes import check_size
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.pictures import JPEG_QUALITY, palette_of
from omniio_langgraph.media.video.burning import Subtitles
from omniio_langgraph.media.video.canvas import Canvas
from omniio_langgraph.media.video.copying import can_copy, can_copy_sound, copy_video
from omniio_langgraph.media.video.cutting import Cut
from omniio_langgraph.media.video.encode import FPS, encode_video, standard_rate
from omniio_langgraph.media.video.frames import frames_at
from omniio_langgraph.media.video.gif import GIF_FPS, encode_gif
from omniio_langgraph.media.video.overlays import Overlays, picture_room
from omniio_langgraph.media.video.planes import picture_of
from omniio_langgraph.media.video.style import VideoStyle
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.editing.bleeps import bleeps_of, masked
from omniio_langgraph.providers.editing.covering import check_hidden, covered
from omniio_langgraph.providers.editing.cuts import ROUNDING, highlight_of, seconds_in, spans_of
from omniio_langgraph.providers.editing.framing import framed
from omniio_langgraph.providers.editing.inserts import (
    between_cards,
    card_seconds,
    cards_of,
    places_the_logo,
    with_overlays,
)
from omniio_langgraph.providers.editing.sound import keeps_own_sound, sound_choice, sound_of
from omniio_langgraph.providers.editing.words import add_words, respelt, speech_heard, speech_written, written_sources
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.canvas import presets_of
from omniio_langgraph.providers.shared.captions import subtitles_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.providers.shared.theme import report_missing_glyphs, theme_of
from omniio_langgraph.registry.asset import UPLOAD, name_of

PROVIDER = ProviderDeclaration()

GIF_SAMPLES = 12
MEGABYTE, MOST_ENCODINGS = 1_000_000, 3
STILLS = ("png", "jpg")
MOST_QUOTED = 900  # characters of burnt subtitles, which leave no file to read
PICTURED = ("box", "cover", "overlays", "opening", "closing")


def run(job: Job) -> Path | list[Path]:
    clips, params, extension = inputs_of(job, "video"), job.params, job.params["format"]
    if extension not in STILLS and (params["count"] or params["times"]):
        raise ProviderError("`count` and `times` take still frames out of a video. Set `format` to png or jpg.")
    if params["max_mb"] and (extension in STILLS or extension in FORMATS):
        raise ProviderError(
            "`max_mb` limits a video. Make a still smaller with edit-image, or a sound with edit-audio."
        )
    heard, highlight = speech_heard(job, clips), highlight_of(job)
    written = speech_written(job, heard)
    opening, closing = card_seconds(job)
    spans = spans_of(job, clips, heard or written, highlight, opening + closing)
    whole = [Piece(clip.path, 0, seconds_of(clip), clip.asset["measured"]["sound"]) for clip in clips]
    cut = Cut(between_cards(job, [piece for span in spans for piece in within(whole, *span)]), (2, 2), params["speed"])
    headline = params["headline"] or (highlight.headline if highlight else "")
    name = headline if highlight and headline else Path(name_of(clips[0].asset)).stem

    def placed(speech: Sequence[Speech]) -> list[Speech]:
        return [said.later(opening) for said in after_cuts(masked(speech, bleeps_of(job, clips)), spans, cut.speed)]

    own = placed(respelt(job, written or heard, highlight))
    speech = own if written else _spoken(job, cut, own)
    subtitles = subtitles_of(job, speech, cut.seconds, name, cut.jumps if speech is own else ())
    if params["subtitles"] == "burnt" and speech and any(map(params.get, ("keep_words", "remove_words", "spellings"))):
        job.notice(f"The subtitles read: “{textwrap.shorten(subtitles.text, MOST_QUOTED, placeholder=' …')}”")
    if params["subtitles"] == "none" and written_sources(job) and not (params["keep_words"] or params["remove_words"]):
        job.shortfall("The subtitle file or script was not used. Set `subtitles` to burnt, srt or both.")
    if extension in STILLS:
        return _stills(job, clips, _overlays(job, framed(job, clips, cut), spans, subtitles, headline), name)
    check_size("seconds", cut.seconds, job.settings.limits.duration_seconds)
    path = job.out / file_name(name, "sound" if extension in FORMATS else "clip" if highlight else "edit", extension)
    if extension in FORMATS:
        _sound_alone(
            job,
            clips,
            cut,
            speech,
            path,
            has_picture=bool(headline or subtitles.speech or any(map(params.get, PICTURED))),
        )
    else:
        _video(job, clips, _overlays(job, framed(job, clips, cut), spans, subtitles, headline), speech, path)
    if heard and sound_choice(job) in ("keep", "mix") and extension != "gif":
        add_words(job, placed(heard) if written else own, clips, path)
    return path


def _video(job: Job, clips: Sequence[Input], overlays: Overlays, speech: Sequence[Speech], path: Path) -> None:
    if not _copied(job, clips, overlays, speech, path):
        _encode(job, clips, overlays, speech, path)
    for what, time in overlays.covered.items():
        job.notice(f"Words cover {what} at {clock(time)}, where no place was free. Set `subtitle_position`, or `fit`.")
    names = " and ".join(name_of(clip.asset) for clip in clips)
    job.add_output(path, f"{overlays.cut.seconds:.1f} seconds edited from {names}")


def _spoken(job: Job, cut: Cut, own: list[Speech]) -> list[Speech]:
    """A voice that is laid over the clip is what its viewer hears."""
    given = inputs_of(job, "audio") if sound_choice(job) in ("replace", "mix") else []
    laid = [said for item in given for said in speech_heard(job, [item]) if said.start < cut.seconds]
    return sorted([*laid, *own], key=lambda said: said.start) if sound_choice(job) == "mix" else laid or own


def _overlays(job: Job, cut: Cut, spans: Sequence[Span], subtitles: Subtitles, headline: str) -> Overlays:
    brand, canvas = _brand(job), Canvas(cut.upright_size)
    style = VideoStyle(canvas, _theme(job, cut), presets_of(job, "compose-video"), brand)
    report_missing_glyphs(job, f"{headline} {subtitles.text}")
    position, ground = job.params["subtitle_position"], (style.theme if style.theme.dark else style.deep).background
    room = (
        None if cut.turns or position in ("top", "middle") else picture_room(canvas, subtitles, headed=bool(headline))
    )
    cut = replace(cut, ground=ground, room=room, cards=cards_of(job, style))
    fades = job.params["fade_in"] or 0, job.params["fade_out"] or 0
    overlays = Overlays(cut, style, subtitles, position, headline, job.params["headline_seconds"], fades=fades)
    return with_overlays(job, overlays, spans)


def _theme(job: Job, cut: Cut) -> Theme:
    """With no colours of its own, a brand takes its logo's, and slides lend theirs."""
    brand, slide = brand_of(job), next((piece for piece in cut.pieces if piece.path in cut.slides), None)
    if brand.colours or not (brand.logo or slide):
        return theme_of(job)
    picture = (
        frames_at(slide.path, [slide.start + slide.seconds / 2], 480)[0] if slide and not brand.logo else brand.logo
    )
    assert picture
    colours = tuple(palette_of(picture))
    return branded(make_theme("modern", colours), replace(brand, colours=colours[:3]))


def _brand(job: Job) -> Brand:
    """The configuration's logo is left off stills, and off our own films, which have it already."""
    brand, is_asked = brand_of(job), bool((job.params["brand"] or {}).get("logo"))
    clips = inputs_of(job, "video")
    is_ours = all(clip.asset["subtype"] != "shot" and clip.asset["provider"] != UPLOAD for clip in clips)
    if not brand.logo or places_the_logo(job) or (not is_asked and (is_ours or job.params["format"] in STILLS)):
        return replace(brand, logo=None)
    without = "" if is_asked else ' To leave it out, set `brand` to {"logo": null}.'
    job.notice(f"The brand's logo is set in the top right corner.{without}")
    return brand


def _copied(job: Job, clips: Sequence[Input], overlays: Overlays, speech: Sequence[Speech], path: Path) -> bool:
    """If nothing changes the picture, it is not encoded again."""
    cut, source, measured = overlays.cut, clips[0].path, clips[0].asset["measured"]
    is_whole = len(clips) == len(cut.pieces) == 1 and cut.pieces[0].seconds > seconds_of(clips[0]) - 1e-3
    is_same = cut.size == (measured["width"], measured["height"]) and cut.speed == 1 and not cut.turns
    if (
        overlays
        or cut.boxes
        or job.params["cover"]
        or job.params["max_mb"]
        or not (is_whole and is_same and can_copy(source, path.suffix))
    ):
        return False
    if keeps_own_sound(job) and source.suffix.lower() == path.suffix and job.params["subtitles"] == "none":
        return False  # with nothing else to do, what is wanted is a file that plays anywhere, at an even rate
    is_own = keeps_own_sound(job) and can_copy_sound(source, path.suffix)
    try:
        copy_video(source, path, "own" if is_own else sound_of(job, clips, cut, speech), _progress(job, cut))
    except MediaError:
        job.notice("The picture stream could not be copied as it is, so it was encoded again.")
        return False
    return True


def _encode(job: Job, clips: Sequence[Input], overlays: Overlays, speech: Sequence[Speech], path: Path) -> None:
    cut, is_gif = overlays.cut, path.suffix == ".gif"
    fps = GIF_FPS if is_gif else standard_rate(clips[0].asset["measured"].get("fps") or FPS)
    times = [float(index / fps) for index in range(max(1, round(cut.seconds * fps)))]
    overlays.cut, edges = covered(job, clips, cut, times)
    frames = overlays.frames(times, _progress(job, cut))
    limit = (job.params["max_mb"] or 0) * MEGABYTE
    most = round(0.94 * 8 * limit / cut.seconds)
    if is_gif:
        encode_gif(path, map(picture_of, frames), list(map(picture_of, overlays.frames(_evenly(cut, GIF_SAMPLES)))))
    else:
        encode_video(path, frames, fps=fps, sound=sound_of(job, clips, cut, speech), most=most)
        for attempt in range(1, MOST_ENCODINGS):
            if not most or path.stat().st_size <= limit:
                break
            most = round(most * limit / path.stat().st_size * 0.93**attempt)
            frames, sound = overlays.frames(times, _progress(job, cut)), sound_of(job, clips, cut, speech)
            encode_video(path, frames, fps=fps, sound=sound, most=most)
    if limit:
        size = f"The file is {path.stat().st_size / MEGABYTE:.2f} MB"
        if path.stat().st_size > limit:
            job.shortfall(f"{size}, which is over `max_mb`. Lower `resolution`, or shorten it.")
        else:
            job.notice(f"{size}.")
    if edges:
        check_hidden(job, path, edges)


def _progress(job: Job, cut: Cut) -> Callable[[float], None]:
    told = -1

    def tell(time: float) -> None:
        nonlocal told
        if int(time) > told:
            told = int(time)
            job.progress("Editing the video", min(time / cut.seconds, 1))

    return tell


def _sound_alone(
    job: Job, clips: Sequence[Input], cut: Cut, speech: Sequence[Speech], path: Path, *, has_picture: bool
) -> None:
    name = name_of(clips[0].asset)
    if (sound := sound_of(job, clips, cut, speech)) is None:
        raise ProviderError(f"{name} has no sound to take out. Attach a video that has some.")
    if (job.params["brand"] or {}).get("logo"):
        job.notice("The result is only sound, so it has no logo.")
    if has_picture:
        job.shortfall("The result is only sound, so no words are shown on it. Ask for `subtitles: srt`, or a video.")
    write_audio(path, sound)
    job.add_output(path, f"The sound of {name}", subtype="sound")


def _evenly(cut: Cut, count: int) -> list[float]:
    return [cut.seconds * (number + 0.5) / count for number in range(count)]


def _stills(job: Job, clips: Sequence[Input], overlays: Overlays, name: str) -> list[Path]:
    cut = overlays.cut
    times = sorted(map(seconds_in, job.params["times"] or ())) or _evenly(cut, job.params["count"] or 1)
    if times[-1] > cut.seconds + ROUNDING:
        raise ProviderError(
            f"The video lasts {cut.seconds:.1f} s, so it has no frame at {times[-1]:g} s. Ask for less."
        )
    paths, overlays = (
        [],
        replace(
            overlays, cut=covered(job, clips, cut, times)[0], headline_seconds=overlays.headline_seconds or cut.seconds
        ),
    )
    for number, (time, frame) in enumerate(zip(times, overlays.frames(times), strict=True), 1):
        job.progress("Taking frames", number / len(times))
        path = job.out / file_name(name, f"frame-{number}", job.params["format"])
        picture_of(frame).save(path, quality=JPEG_QUALITY)
        paths.append(job.add_output(path, f"The frame at {clock(time)}", subtype="frame"))
    return paths
