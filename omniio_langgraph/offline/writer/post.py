"""A social post and a spoken script."""

from omniio_langgraph.media.content import Storyboard
from omniio_langgraph.media.office.markdown_text import escape
from omniio_langgraph.offline.writer.copy import named, write_copy
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.offline.writer.topics import stretched
from omniio_langgraph.text.sentences import WORDS_A_SECOND, as_sentence, shared_out, word_count

USUAL_POST_WORDS = 70
USUAL_SCRIPT_SECONDS = 45
BULLET_WORDS = 18


def write_post(material: Material) -> str:
    spec = material.spec
    if not (material.lines or material.title):
        raise material.too_little("a post")
    copy = write_copy(material)
    facts = [f"{detail.label}: {detail.value}" for detail in copy.details]
    bullets, lead = [*copy.points], copy.subhead
    if spec.count and len(bullets) < spec.count:
        bullets, lead = [*bullets, *filter(None, [lead]), *facts], ""
        bullets, facts = bullets[: spec.count], bullets[spec.count :]
        unused = [line for line in material.found_lines if material.phrase(line) not in [*bullets, copy.headline]]
        wanted = spec.count - len(bullets)
        bullets += map(material.phrase, stretched(material.best(wanted, unused, longest=BULLET_WORDS), wanted))
        if len(bullets) < spec.count:
            material.fall_short(len(bullets), spec.count, "bullets")
    elif spec.count:
        bullets = ["; ".join(run) for run in shared_out(bullets, spec.count)]
    close = [" · ".join(facts), " ".join(filter(None, [copy.action and as_sentence(copy.action), copy.link]))]
    opening, used = [as_sentence(lead)], word_count(" ".join([copy.headline, lead, *bullets, *close]))
    unused = [line for line in material.found_lines if material.phrase(line) not in [*bullets, lead, copy.headline]]
    target = spec.max_words or max(USUAL_POST_WORDS, (spec.min_words or 0) + 20)
    opening += [as_sentence(line.text) for line in material.within(target - used, unused)]
    while used > (spec.max_words or used) and (droppable := opening or ([] if spec.count else bullets)):
        used -= word_count(droppable.pop())
    listing = "\n".join(f"- {escape(bullet, ' ')}" for bullet in bullets)
    parts = [f"**{escape(copy.headline, ' ')}**", escape(" ".join(opening)), listing, *map(escape, close)]
    return "\n\n".join(filter(None, parts))


def write_script(material: Material) -> str:
    """Plain words to be spoken. The user's own come whole; the files' are picked to suit the time."""
    spec, brief = material.spec, material.brief
    scenes = (one for source in spec.sources if isinstance(source.content, Storyboard) for one in source.content.scenes)
    if narration := " ".join(scene.narration for scene in scenes).strip():
        return narration
    timed = int(spec.duration_seconds * WORDS_A_SECOND) if spec.duration_seconds else None
    room = min(filter(None, [timed, spec.max_words]), default=None)
    own = named([line.text for line in material.own_lines], brief.title if brief.title_is_given else "")
    own = [*filter(None, [brief.subhead]), *own]
    if brief.title and (own or brief.title_is_given) and brief.title.casefold() not in " ".join(own).casefold():
        own.insert(0, brief.title)
    found = material.found_lines
    if room or any(source.kind != "text" for source in spec.sources):
        usual = max(int(USUAL_SCRIPT_SECONDS * WORDS_A_SECOND), (spec.min_words or 0) + 20)
        found = material.within((room or usual) - word_count(" ".join(own)), found)
    if not (sentences := [*own, *(line.text for line in found or ([] if own else material.best(1, material.lines)))]):
        raise material.too_little("a script")
    while room and len(sentences) > 1 and word_count(" ".join(sentences)) > room:
        sentences.pop()
    return " ".join(text if text in brief.quoted else as_sentence(text) for text in sentences)
