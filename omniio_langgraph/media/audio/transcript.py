"""What was said, and when."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Segment:
    text: str
    start: float  # seconds from the start of the file, whatever range was listened to
    end: float


@dataclass(frozen=True)
class Transcript:
    segments: tuple[Segment, ...] = ()
    language: str | None = None  # an ISO 639 code
    description: str = ""  # of music or other sound, from a model that can tell

    @property
    def text(self) -> str:
        return " ".join(segment.text for segment in self.segments)


def clock(seconds: float) -> str:
    """A time as a player shows it: 0:41, 1:02:03."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
