"""Whether the moments that a model chose can be cut from the recording."""

from collections.abc import Iterator
from itertools import combinations

from omniio_langgraph.media.content import Highlights
from omniio_langgraph.providers.shared.recordings import sentences_between, speech_in
from omniio_langgraph.providers.shared.write_spec import WriteSpec
from omniio_langgraph.text.heard import Heard


def highlight_faults(highlights: Highlights, spec: WriteSpec) -> Iterator[str]:
    speech = [said for source in spec.sources if source.kind != "text" for said in speech_in(source.notes)]
    chosen = [speech[sentences_between(speech, clip.start, clip.end)] for clip in highlights.clips]
    for number, (clip, sentences) in enumerate(zip(highlights.clips, chosen, strict=True), 1):
        if not sentences:
            yield f"Nothing is said from second {clip.start:g} to {clip.end:g}, where clip {number} is."
        elif (seconds := sentences[-1].end - sentences[0].start) > (spec.duration_seconds or seconds):
            yield f"Clip {number} lasts {seconds:.0f} seconds, and may last {spec.duration_seconds:g} at most."
        heard = Heard([word.text for said in sentences for word in said.timed])
        for quotation in (one for one in clip.remove_words if sentences and len(heard.find(one)) != 1):
            yield f"“{quotation}” is not said exactly once in clip {number}. Quote it in full, or leave it in."
    for (first, one), (second, other) in combinations(enumerate(chosen, 1), 2):
        if set(one) & set(other):
            yield f"Clips {first} and {second} overlap. Give each its own moment."
