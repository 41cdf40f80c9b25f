"""Which skill turns each type of file into notes."""

from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.planning.skills.catalogue import load_catalogue

# The built-in skills that take files one at a time and give notes. A user's skill takes over only by taking the name.
READERS: dict[Modality, str] = {
    modality: skill.name
    for skill in load_catalogue().values()
    if skill.level == "atomic" and skill.output and skill.output.subtype == "notes"
    for modality in skill.each
}
