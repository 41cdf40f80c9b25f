"""A pydantic model as a JSON schema that every vendor's structured output accepts."""

import json
from copy import deepcopy
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

Json = dict[str, Any]

# Vendors refuse these keywords, so the model is told of them in words, and pydantic enforces them.
_IN_WORDS = {
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "exclusiveMinimum": "More than {}.",
    "exclusiveMaximum": "Less than {}.",
    "minItems": "At least {} item(s).",
    "maxItems": "At most {} item(s).",
    "maxLength": "At most {} characters.",
    "pattern": "Matches {}.",
}


def strict_schema(model: type[BaseModel]) -> Json:
    """Every property required, every object closed, and no reference, default or constraint keyword.

    The model must not be recursive or hold a free-form dict, which strict mode cannot describe.
    """
    return deepcopy(_strict_schema(model))  # a client may alter what it is given


@lru_cache(64)
def _strict_schema(model: type[BaseModel]) -> Json:
    source = model.model_json_schema()
    schema = _strict(source, source.get("$defs", {}))
    return {"title": model.__name__, "description": f"The {model.__name__.lower()}.", **schema}


def _strict(node: Json, definitions: Json) -> Json:
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    strict = {key: node[key] for key in ("type", "enum") if key in node}
    if "const" in node:
        strict["enum"] = [node["const"]]
    if "" in strict.get("enum", ()):  # which Gemini is reported to refuse. The field must read null as ""
        strict = {"anyOf": [strict | {"enum": list(filter(None, strict["enum"]))}, {"type": "null"}]}
    if choices := node.get("anyOf") or node.get("oneOf"):
        strict["anyOf"] = [_strict(choice, definitions) for choice in choices]
    elif node.get("type") == "array":
        strict["items"] = _strict(node.get("items") or node.get("prefixItems", [{}])[0], definitions)
    elif "properties" in node:
        fields = {name: _strict(field, definitions) for name, field in node["properties"].items()}
        strict |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    elif node.get("type") in (None, "object"):
        raise TypeError(f"{node.get('title', 'A field')} is free-form. Give it a type, or a list of name-value pairs.")
    remarks = [node.get("description", ""), *(text.format(node[key]) for key, text in _IN_WORDS.items() if key in node)]
    if node.get("default") not in (None, "", [], False):
        remarks.append(f"Usually {json.dumps(node['default'])}.")
    if description := " ".join(filter(None, remarks)):
        strict["description"] = description
    return strict
