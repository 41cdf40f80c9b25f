"""A loopback server for the vendors' real LangChain clients, which refuses what those services refuse."""

import json
import re
from dataclasses import dataclass

from pydantic import BaseModel

from tests.support import chat_replies
from tests.support.loopback import Reply, Server

VENDORS = ["openai", "responses", "anthropic", "gemini", "ollama"]  # "responses" is OpenAI's other protocol
KEY = "sk-loopback-0123456789"

_COMPOSING = {"allOf", "oneOf", "not", "if", "then", "else", "dependentRequired", "patternProperties", "prefixItems"}
_REFUSED = {
    "openai": _COMPOSING | {"default", "minLength", "maxLength", "uniqueItems", "propertyNames"},
    "anthropic": _COMPOSING | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "maxLength", "maxItems"},
    "gemini": set(),
    "ollama": set(),
}
OPENAI_DEPTH = 10  # levels of objects
ANTHROPIC_UNIONS = 16  # properties with a choice of types, in a strict tool


@dataclass
class Ended:
    """A reply that ends otherwise than well: see `chat_replies`."""

    ending: str
    text: str = "Half a"


def schema_faults(schema, vendor, strict=True):
    """Why the vendor would turn this schema down."""
    vendor = "openai" if vendor == "responses" else vendor
    faults = [] if schema.get("type") == "object" and "anyOf" not in schema else ["the root must be an object"]
    nodes = list(_nodes(schema, "$", 0)) if strict else []
    for path, depth, node in nodes:
        faults += [f"{path}: {key} is not permitted" for key in _REFUSED[vendor] & node.keys()]
        if vendor == "gemini" and "" in node.get("enum", ()):
            faults.append(f"{path}: an enum's value cannot be empty")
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

    A reply is text, a dict or pydantic model (structured output), `Ended`, a `Reply` (an HTTP error), or a function
    from the request's body to any of those. `bodies` holds the requests that were answered, `schemas` what each was
    held to, and `refusals` why others were not: the host falls back on plain JSON after a refusal, so a test of a
    schema asserts that there was none. A dict calls the tool named `tool`, or else the first on offer.
    """

    def __init__(self, replies, tool=None):
        super().__init__(
            {
                "POST /v1/chat/completions": self._openai,
                "POST /v1/responses": self._responses,
                "POST /v1/messages": self._anthropic,
                r"POST /v1\w*/models/[^/]+:generateContent": self._gemini,
                "POST /api/chat": self._ollama,
            }
        )
        self.replies, self.tool = list(replies), tool
        self.bodies, self.schemas, self.refusals = [], [], []

    def model(self, vendor, **options):
        if vendor == "ollama":
            from langchain_ollama import ChatOllama

            return ChatOllama(**{"model": "gemma4", "base_url": self.url, **options})
        options = {"api_key": KEY, "max_retries": 0, "base_url": self.url, **options}
        if vendor == "anthropic":
            from langchain_anthropic import ChatAnthropic

            return ChatAnthropic(**{"model": "claude-sonnet-5-6", **options})
        if vendor == "gemini":
            from langchain_google_genai import ChatGoogleGenerativeAI

            return ChatGoogleGenerativeAI(**{"model": "gemini-3.8-flash", **options, "max_retries": 1})  # tries, to it
        from langchain_openai import ChatOpenAI

        options |= {"base_url": f"{self.url}/v1", "use_responses_api": vendor == "responses"}
        return ChatOpenAI(**{"model": "gpt-6.1-terra", **options})

    def _openai(self, request):
        body = request.fields
        tools = [tool["function"] for tool in body.get("tools", ())]
        return self._answer(body, "openai", tools, body.get("response_format", {}).get("json_schema"))

    def _responses(self, request):
        body = request.fields
        return self._answer(body, "responses", body.get("tools", []), body.get("text", {}).get("format"))

    def _anthropic(self, request):
        body = request.fields
        output = body.get("output_config", {}).get("format")
        faults = [] if body["messages"] else ["messages: at least one message is required"]
        faults += ["messages: content must not be empty" for message in body["messages"] if not message["content"]]
        return self._answer(body, "anthropic", body.get("tools", []), output and _strict(output["schema"]), faults)

    def _gemini(self, request):
        body = request.fields
        schema = body.get("generationConfig", {}).get("responseJsonSchema")
        return self._answer(body, "gemini", [], schema and _strict(schema))

    def _ollama(self, request):
        body = request.fields
        return self._answer(body, "ollama", [], body.get("format") and _strict(body["format"]))

    def _answer(self, body, vendor, tools, output, faults=()):
        for shape in filter(None, [*tools, output]):
            schema = shape.get("schema") or shape.get("parameters") or shape["input_schema"]
            faults = [*faults, *schema_faults(schema, vendor, shape.get("strict", False))]
            faults += [] if re.fullmatch(r"[\w-]{1,64}", shape["name"]) else [f"invalid name {shape['name']!r}"]
        if faults:
            self.refusals += faults
            return chat_replies.error(vendor, 400, faults[0])
        self.bodies.append(body)
        self.schemas.append(output and output["schema"])
        reply = self.replies[min(len(self.bodies), len(self.replies)) - 1]
        reply = reply(body) if callable(reply) else reply
        reply = reply.model_dump(mode="json") if isinstance(reply, BaseModel) else reply
        if isinstance(reply, Reply):
            return reply
        call = (self.tool or tools[0]["name"], reply) if tools and isinstance(reply, dict) else None
        if not isinstance(reply, Ended):
            reply = Ended("stop", reply if isinstance(reply, str) else json.dumps(reply))
        return getattr(chat_replies, vendor)(reply.text, call, reply.ending)


def _strict(schema):
    return {"name": "output", "strict": True, "schema": schema}
