"""A JSON Schema as TypeScript-like types, which say the same in far fewer tokens."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

Schema = Mapping[str, Any]
_LIMITS = {"minimum": ">={}", "maximum": "<={}", "exclusiveMinimum": ">{}", "exclusiveMaximum": "<{}"}
_LIMITS |= {"minItems": "{}+ items", "maxItems": "up to {} items", "maxLength": "up to {} characters"}
_LIMITS |= {"pattern": "/{}/"}


def definitions(schema: Schema) -> Iterator[str]:
    """A line for each type that it refers to."""
    return (f"type {name} = {described(one)}" for name, one in schema.get("$defs", {}).items())


def described(schema: Schema) -> str:
    """Its type, then its default unless that is empty, then its description."""
    default, about = schema.get("default"), " ".join(schema.get("description", "").split())
    is_empty = default is None or default is False or default in ("", [], {})
    return _type(schema) + ("" if is_empty else f" = {_literal(default)}") + (f" /* {about} */" if about else "")


def _type(schema: Schema, *, keeps_null: bool = False) -> str:
    """Null is shown only among a list's items: elsewhere it is the same as leaving the field out."""
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return "|".join(dict.fromkeys(_type(one) for one in options if keeps_null or one.get("type") != "null"))
    if "enum" in schema or "const" in schema:
        return "|".join(map(_literal, schema.get("enum") or [schema["const"]]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    limits = ", ".join(words.format(schema[key]) for key, words in _LIMITS.items() if key in schema)
    return _shape(schema) + (f" ({limits})" if limits else "")


def _shape(schema: Schema) -> str:
    if "properties" in schema:
        required = schema.get("required", ())
        fields = (
            f"{name}{'?' * (name not in required)}: {described(one)}" for name, one in schema["properties"].items()
        )
        return f"{{{'; '.join(fields)}}}"
    if schema.get("type") == "array":
        item = _type(schema.get("items", {}), keeps_null=True)
        return f"({item})[]" if "|" in item or " " in item else f"{item}[]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"Record<string, {_type(values, keeps_null=True)}>"
    return str(schema.get("type", "any"))


def _literal(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
