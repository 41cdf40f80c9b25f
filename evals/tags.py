"""UniM's placeholders, such as <image1>, which stand for files in a text."""

import re
from collections import Counter

MODALITIES = ("image", "audio", "video", "document", "code", "threeD")
TAG = re.compile(rf"<(({'|'.join(MODALITIES)})\d*)>")  # the tag's name, then its modality


def modality_of(name: str) -> str:
    return name.rstrip("0123456789")


def tag_counts(text: str) -> Counter[str]:
    return Counter(modality for _, modality in TAG.findall(text))


def captioned(text: str, captions: dict[str, str]) -> str:
    """The form that a judge reads: `<image1: a cat>`."""
    return TAG.sub(lambda tag: f"<{tag[1]}: {captions.get(tag[1], 'no such file was delivered')}>", text)
