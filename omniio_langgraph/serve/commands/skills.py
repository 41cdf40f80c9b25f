"""`omniio skills`: the catalogue, or one skill in full."""

import json
import textwrap
from argparse import Namespace

from omniio_langgraph.config import load_settings
from omniio_langgraph.errors import OmniError, suggestion
from omniio_langgraph.planning.selector.prompting import highest_first, render
from omniio_langgraph.planning.skills.catalogue import load_catalogue
from omniio_langgraph.planning.skills.describing import skill_json, skill_page
from omniio_langgraph.planning.skills.skill import LEVELS
from omniio_langgraph.serve.options import config_path


def main(arguments: Namespace) -> int:
    catalogue = load_catalogue([*load_settings(config_path(arguments.config)).skills, *arguments.skills])
    if name := arguments.name:
        if name not in catalogue:
            raise OmniError(f"There is no skill {name!r}. {suggestion(name, catalogue)}")
        print(json.dumps(skill_json(catalogue[name]), indent=1) if arguments.json else skill_page(catalogue[name]))
    elif arguments.markdown:
        print(render("reference", skills=highest_first(catalogue.values())))
    elif arguments.json:
        print(json.dumps([skill_json(skill) for skill in catalogue.values()], indent=1))
    else:
        width = max(map(len, catalogue)) + 4
        for level in reversed(LEVELS):
            print(level)
            for skill in (skill for skill in catalogue.values() if skill.level == level):
                first = f"  {skill.name}".ljust(width)
                print(textwrap.fill(skill.description, 110, initial_indent=first, subsequent_indent=" " * width))
    return 0
