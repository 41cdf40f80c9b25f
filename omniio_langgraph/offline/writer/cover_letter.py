"""A cover letter: a standard frame around the lines of a CV that answer the advert best. It claims nothing new."""

import re

from omniio_langgraph.media.content import Document
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.offline.writer.cv import cv_of, is_a_cv, rows_of
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.text.sentences import as_sentence, as_title, split_sentences, terms

MOST_POINTS = 4
_PROPER = r"[A-Z][\w'’&/-]*(?: (?:(?:of|and|&) )?[A-Z][\w'’&/-]*){0,4}"
_TITLE = r"[A-Za-z][\w/-]*(?: [\w/&-]+){0,4}?"
_ROLES = [
    rf"(?i:\b(?:for|about) (?:the|an?|this) )({_TITLE}) (?i:job|role|position|post|vacancy)\b",
    rf"(?i:^(?:job title|job|position|role|post|vacancy) ?: ?)({_TITLE})(?= at |[.,(]|$)",
    rf"(?i:\b(?:hiring|looking for|seeks?|seeking|needs?) an? )({_TITLE})(?= (?:to|for|who|with|at|in)\b|[.,!]|$)",
    r"\A((?:[A-Z][\w-]* ){0,3}[A-Z]\w+(?i:er|or|ist|ant|ian|yst|tect|hef|urse|ead))(?= at | wanted| [-–|] |,|$)",
]
_EMPLOYERS = [
    rf"(?i:^(?:company|employer|organi[sz]ation) ?: ?|\b(?:job|role|position|post|vacancy|wanted) at )({_PROPER})",
    rf"^({_PROPER}) (?:is|are) (?:hiring|looking|seeking|recruiting)\b",
    rf"^({_PROPER} (?i:ltd|limited|plc|inc|llc|gmbh|trust|school|college|hospital|council|hotel|clinic|bank))\b",
]
_NO_EVIDENCE = re.compile(r"(?i)interests|references|objective")


def write_cover_letter(material: Material) -> Document | None:
    """None when no file is a CV."""
    brief, files = material.brief, [source.notes for source in material.spec.sources]
    if not (notes := next(filter(is_a_cv, files), None)):
        return None
    cv = cv_of(notes)
    advert = "\n".join(row for other in files if other is not notes for row, _ in rows_of(other))
    if not (points := _evidence(cv, f"{advert}\n{material.request}")):
        return None
    role, employer = (_first(patterns, material.request, advert) for patterns in (_ROLES, _EMPLOYERS))
    post = f"the position of {as_title(role)}" if role else "the advertised position"
    post += f" at {employer}" if employer else ""
    material.job.notice(
        "The letter is a standard frame around lines from your CV: check the role and the employer. "
        "Writing it afresh needs a model (--model)."
    )
    blocks = [
        Block(text="Dear Hiring Manager,"),
        Block(text=" ".join([f"I am writing to apply for {post}.", *brief.statements])),
        Block(text="My CV is enclosed. From it, this is what I would bring to the role:"),
        Block(kind="bullets", items=points),
        Block(text="Thank you for considering my application. I would be glad to discuss it with you."),
        Block(text="Yours faithfully,"),
    ]
    name = "" if re.fullmatch(r"(?i)cv|curriculum vitae|r[eé]sum[eé]", cv.title) else cv.title
    return Document(title=name, subtitle=cv.subtitle, blocks=[*blocks, *([Block(text=name)] if name else [])])


def _first(patterns: list[str], *texts: str) -> str:
    found = (match[1] for text in texts for pattern in patterns for match in re.finditer(pattern, text, re.M))
    return next((name for name in found if name.lower() not in ("we", "attached", "advertised", "same")), "")


def _evidence(cv: Document, wanted: str) -> list[str]:
    """In the CV's order. Of lines that answer the advert equally, the earlier is the more recent."""
    lines: dict[str, str] = {}  # each with the job under which it stands
    section = job = ""
    for block in cv.blocks:
        if block.kind == "heading":
            section, job = block.text, ""
        elif block.kind == "subheading":
            job = block.text
        elif section and not _NO_EVIDENCE.search(section):
            lines |= dict.fromkeys(block.items or split_sentences(block.text), job)
    stems = set(terms(wanted))
    best = sorted(lines, key=lambda line: -len(stems.intersection(terms(line))))[:MOST_POINTS]
    return [as_sentence(f"{line.rstrip('.')} ({job})" if job else line) for line, job in lines.items() if line in best]
