"""A social post and a spoken script."""

from omniio_langgraph.media.content import Storyboard
from omniio_langgraph.media.office.markdown import escape
from omniio_langgraph.offline.writer.copy import named, write_copy
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.offline.writer.topics import stretched
from omniio_langgraph.text.sentences import WORDS_A_SECOND, as_sentence, clipped, shared_out, word_count

USUAL_POST_WORDS = 70
USUAL_SCRIPT_SECONDS = 45
BULLET_WORDS = 18


def write_post(material: Material) -> str:
    spec = material.spec
    if not (material.lines or material.title or material.brief.points):
        raise material.too_little("a post")
    copy = write_copy(material)
    facts = [f"{detail.label}: {detail.value}" for detail in copy.details]
    bullets, lead = [*copy.points], copy.subhead
    if spec.count and len(bullets) < spec.count:
        spare = [*filter(None, [lead]), *facts][: spec.count - len(bullets)]
        bullets, facts, lead = [*bullets, *spare], [fact for fact in facts if fact not in spare], ""
        unused = [line for line in material.found_lines if material.phrase(line) not in [*bullets, copy.headline]]
        wanted = spec.count - len(bullets)
        bullets += map(material.phrase, stretched(material.best(wanted, unused, longest=BULLET_WORDS), wanted))
        if len(bullets) < spec.count:
            material.fall_short(len(bullets), spec.count, "bullets")
    elif spec.count:
        bullets = ["; ".join(run) for run in shared_out(bullets, spec.count)]
    close = [" · ".join(facts), " ".join(filter(None, [copy.action and as_sentence(copy.action), copy.link]))]
    opening = [as_sentence(lead)]
    used = word_count(" ".join([copy.headline, *opening, *bullets, *close]))
    if used < (spec.min_words or 0):
        opening += [text for text in named(material.brief.statements, copy.headline) if text not in opening]
        used = word_count(" ".join([copy.headline, *opening, *bullets, *close]))
    unused = [line for line in material.found_lines if material.phrase(line) not in [*bullets, lead, copy.headline]]
    target = spec.max_words or max(USUAL_POST_WORDS, (spec.min_words or 0) + 20)
    opening += [as_sentence(line.text) for line in material.within(target - used, unused)]
    while spec.max_words and word_count(" ".join([copy.headline, *opening, *bullets, *close])) > spec.max_words:
        if not (droppable := opening or (bullets if not spec.count else [])):
            break
        droppable.pop()
    listing = "\n".join(f"- {escape(bullet, ' ')}" for bullet in bullets)
    parts = [f"**{escape(copy.headline, ' ')}**", escape(" ".join(opening)), listing, *map(escape, close)]
    return "\n\n".join(filter(None, parts))


def write_script(material: Material) -> str:
    """Plain words to be spoken. The user's own come whole; the files' are picked to suit the time."""
    spec, brief = material.spec, material.brief
    for source in spec.sources:
        if isinstance(source.content, Storyboard) and (
            said := " ".join(s.narration for s in source.content.scenes).strip()
        ):
            return said
    timed = int(spec.duration_seconds * WORDS_A_SECOND) if spec.duration_seconds else None
    room = min(filter(None, [timed, spec.max_words]), default=None)
    own = named([line.text for line in material.own_lines], brief.title if brief.title_is_given else "")
    own = own or [*brief.points, *(f"{detail.label}: {detail.value}" for detail in brief.details)]
    if brief.title and (own or brief.title_is_given) and brief.title.casefold() not in " ".join(own).casefold():
        own.insert(0, brief.title)
    found = material.found_lines
    if room or any(source.kind != "text" for source in spec.sources):
        usual = max(int(USUAL_SCRIPT_SECONDS * WORDS_A_SECOND), (spec.min_words or 0) + 20)
        found = material.within((room or usual) - word_count(" ".join(own)), found)
    sentences = [*own, *(line.text for line in found)]
    if not sentences and material.found_lines:
        sentences = [clipped(material.best(1)[0].text, room or 1)]
    if not sentences:
        raise material.too_little("a script")
    while room and len(sentences) > 1 and word_count(" ".join(sentences)) > room:
        material.job.notice(f"There was no time to say: {sentences.pop()}")
    return " ".join(text if text in brief.quoted else as_sentence(text) for text in sentences)
