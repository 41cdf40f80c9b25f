"""The shell of every page: theme, embedded fonts, and a policy that forbids loading anything else."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence
from html import unescape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from omniio_langgraph.media.canvas.layout.sheet import variables_of
from omniio_langgraph.media.canvas.pages.tags import in_style_element
from omniio_langgraph.media.canvas.pages.typefaces import embed_fonts
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.text.language import guess_language, is_right_to_left

TEMPLATES = Path(__file__).parent / "templates"


def render_page(
    template: Path,
    data: Mapping[str, Any],
    theme: Theme,
    *,
    title: str,
    description: str = "",
    styles: Sequence[Path] = (),
    scripts: Sequence[Path] = (),
    own_css: str = "",
    body_attributes: Mapping[str, str] | None = None,
    language: str = "",
    metas: Mapping[str, str] | None = None,
) -> str:
    """A whole HTML file. `template` is the markup inside <body>, and every value in it is escaped.

    Only the files in `scripts` may run. Give them data as `<script type="application/json">{{ x|tojson }}</script>`.
    `own_css` and `body_attributes` are a written page's, once sanitised.
    """
    environment = Environment(
        loader=FileSystemLoader([template.parent, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # so that the font subset sees these letters
    body = environment.get_template(template.name).render(data, theme=theme)
    code = [script.read_text("utf-8") for script in scripts]
    words = re.sub("<script[^<]*|<[^>]*>", " ", body)
    language = language or guess_language(f"{title} {description} {words}")
    description = (metas or {}).get("description", description)
    shared = {"og:type": "website", "og:title": title, "og:description": description, "description": description}
    fonts = embed_fonts(
        "".join({*unescape(body), *own_css, *"".join(code)}),
        theme,
        italic=bool(re.search(r"<(?:i|em|cite|address)\b|italic", body + own_css)),
        code=bool(re.search(r"<(?:code|kbd|pre)\b|--font-code", body + own_css)),
        css=own_css,
    )
    return environment.get_template("shell.html").render(
        title=title,
        metas={"theme-color": theme.background, **shared, **(metas or {})},
        language=language,
        direction="rtl" if is_right_to_left(language.partition("-")[0]) else "ltr",
        theme=theme,
        variables={name: Markup(value) for name, value in (variables_of(theme) | fonts.variables).items()},
        faces=fonts.faces,
        own_css=Markup(in_style_element(own_css)),
        body_attributes=body_attributes or {},
        styles=[Markup(path.read_text("utf-8")) for path in [TEMPLATES / "base.css", *styles]],
        scripts=[Markup(source) for source in code],
        allowed_scripts=Markup(" ".join(map(hash_source, code)) or "'none'"),
        body=Markup(body),
    )


def hash_source(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
