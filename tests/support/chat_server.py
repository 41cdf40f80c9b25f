"""A loopback server for the real ChatOpenAI and ChatAnthropic clients, which refuses what those services refuse."""

import json
import re

from pydantic import BaseModel

from tests.support.loopback import Reply, Server

VENDORS = ["openai", "anthropic"]
KEY = "sk-loopback-0123456789"

_COMPOSING = {"allOf", "oneOf", "not", "if", "then", "else", "dependentRequired", "patternProperties", "prefixItems"}
_REFUSED = {
    "openai": _COMPOSING | {"default", "minLength", "maxLength", "uniqueItems", "propertyNames"},
    "anthropic": _COMPOSING | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "maxLength", "maxItems"},
}
OPENAI_DEPTH = 10  # levels of objects
ANTHROPIC_UNIONS = 16  # properties with a choice of types, in a strict tool


def schema_faults(schema, vendor, strict=True):
    """Why the vendor would turn this schema down."""
    faults = [] if schema.get("type") == "object" and "anyOf" not in schema else ["the root must be an object"]
    nodes = list(_nodes(schema, "$", 0)) if strict else []
    for path, depth, node in nodes:
        faults += [f"{path}: {key} is not permitted" for key in _REFUSED[vendor] & node.keys()]
        if not node.keys() & {"type", "anyOf", "$ref", "enum"}:
            faults.append(f"{path}: a type is required")
        if node.get("type") == "array" and "items" not in node:
            faults.append(f"{path}: an array needs items")
        if node.get("type") == "object" and node.get("additionalProperties") is not False:
            faults.append(f"{path}: additionalProperties must be false")
        if vendor == "openai" and set(node.get("properties", ())) != set(node.get("required", ())):
            faults.append(f"{path}: every property must be required")
        if vendor == "openai" and depth > OPENAI_DEPTH:
            faults.append(f"{path}: nested too deeply")
    if vendor == "anthropic" and sum("anyOf" in node for _, _, node in nodes) > ANTHROPIC_UNIONS:
        faults.append("too many properties with union types")
    return faults


def _nodes(node, path, depth):
    yield path, depth, node
    for name, child in (node.get("properties", {}) | node.get("$defs", {})).items():
        yield from _nodes(child, f"{path}.{name}", depth + 1)
    for child in [*node.get("anyOf", ()), *([node["items"]] if "items" in node else ())]:
        yield from _nodes(child, f"{path}[]", depth)


class ChatServer(Server):
    """Gives `replies` in order, and repeats the last one for ever. `model(vendor)` is a real client that talks to it.

    A reply is text, a dict or pydantic model (structured output), a `Reply` (an HTTP error), or a function from the
    request's body to any of those. `bodies` holds the requests that were answered and `refusals` why others were not:
    the host falls back on plain JSON after a refusal, so a test of a schema asserts that there was none. A dict
    calls the first tool on offer, or over OpenAI's protocol the one named `tool`.
    """

    def __init__(self, replies, tool=None):
        super().__init__({"POST /v1/chat/completions": self._openai, "POST /v1/messages": self._anthropic})
        self.replies, self.bodies, self.refusals, self.tool = list(replies), [], [], tool

    def model(self, vendor, **options):
        options = {"api_key": KEY, "max_retries": 0, **options}
        if vendor == "openai":
            from langchain_openai import ChatOpenAI

            return ChatOpenAI(**{"model": "gpt-4.1", "base_url": f"{self.url}/v1", **options})
        from langchain_anthropic import ChatAnthropic

        return ChatAnthropic(**{"model": "claude-sonnet-4-5", "base_url": self.url, **options})

    def _openai(self, request):
        body = request.fields
        tools = [tool["function"] for tool in body.get("tools", ())]
        shapes = [*tools, *filter(None, [body.get("response_format", {}).get("json_schema")])]
        reply = self._next(body, "openai", shapes, [])
        if isinstance(reply, Reply):
            return reply
        message = {"role": "assistant", "content": reply if isinstance(reply, str) else json.dumps(reply)}
        if tools and isinstance(reply, dict):
            call = {"name": self.tool or tools[0]["name"], "arguments": message["content"]}
            message |= {"content": None, "tool_calls": [{"id": "call_1", "type": "function", "function": call}]}
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 0,
            "model": body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }

    def _anthropic(self, request):
        body = request.fields
        tools, output = body.get("tools", []), body.get("output_config", {}).get("format")
        shapes = [*tools, *([{"name": "output", "strict": True, **output}] if output else [])]
        faults = [] if body["messages"] else ["messages: at least one message is required"]
        faults += ["messages: content must not be empty" for message in body["messages"] if not message["content"]]
        reply = self._next(body, "anthropic", shapes, faults)
        if isinstance(reply, Reply):
            return reply
        block = {"type": "text", "text": reply if isinstance(reply, str) else json.dumps(reply)}
        if tools and isinstance(reply, dict):
            block = {"type": "tool_use", "id": "toolu_1", "name": tools[0]["name"], "input": reply}
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": [block],
            "stop_reason": "tool_use" if block["type"] == "tool_use" else "end_turn",
            "usage": {"input_tokens": 1, "output_tokens": 1},
        }

    def _next(self, body, vendor, shapes, faults):
        for shape in shapes:
            schema = shape.get("schema") or shape.get("parameters") or shape["input_schema"]
            faults += schema_faults(schema, vendor, shape.get("strict", False))
            faults += [] if re.fullmatch(r"[\w-]{1,64}", shape["name"]) else [f"invalid name {shape['name']!r}"]
        if faults:
            self.refusals += faults
            return Reply({"type": "error", "error": {"type": "invalid_request_error", "message": faults[0]}}, 400)
        self.bodies.append(body)
        reply = self.replies[min(len(self.bodies), len(self.replies)) - 1]
        reply = reply(body) if callable(reply) else reply
        return reply.model_dump(mode="json") if isinstance(reply, BaseModel) else reply
