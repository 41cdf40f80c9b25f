"""What was said, when, and by whom."""

from dataclasses import dataclass

from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content.notes import Word

WHISPER_EARLY = 0.1  # seconds, measured on speech whose times are known


@dataclass(frozen=True)
class Transcript:
    segments: tuple[Speech, ...] = ()  # timed from the start of the file, whatever range was listened to
    language: str | None = None  # an ISO 639 code
    description: str = ""  # of music or other sound, from a model that can tell
    early: float = 0  # seconds by which the transcriber's word times usually run ahead of the sound

    @property
    def text(self) -> str:
        return " ".join(segment.text for segment in self.segments)


def timed_word(text: str, start: float, end: float) -> Speech:
    """A space before the text is kept for its sentence, since Thai and Chinese part their clauses with one."""
    return Speech(text.rstrip(), start, end, words=(Word(text.strip(), start, end),))


def clock(seconds: float) -> str:
    """A time as a player shows it: 0:41, 1:02:03."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def tenths(seconds: float) -> str:
    """A time to a tenth of a second: 0:41.3."""
    whole, tenth = divmod(round(seconds * 10), 10)
    return f"{clock(whole)}.{tenth}"
