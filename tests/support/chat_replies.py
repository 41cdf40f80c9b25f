"""Each vendor's replies and errors, built from its SDK's own types, which refuse a field or value that it never sends.

`ending` is "stop", "length", "refusal", or one of the vendor's own words. `call` is a tool's name and arguments.
"""

import json
from uuid import uuid4

from tests.support.loopback import Reply

TOKENS = 11, 7  # in and out, for every reply


def _wire(reply):
    assert not _unknown_fields(reply), _unknown_fields(reply)
    return reply.model_dump(mode="json", by_alias=True, exclude_none=True)


def _unknown_fields(value):
    if isinstance(value, list):
        return [name for item in value for name in _unknown_fields(item)]
    if not hasattr(value, "model_extra"):
        return []
    return [*(value.model_extra or ()), *_unknown_fields(list(vars(value).values()))]


def openai(text, call, ending):
    from openai.types.chat import ChatCompletion

    message = {"role": "assistant", "refusal" if ending == "refusal" else "content": text}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        message = {"role": "assistant", "tool_calls": [{"id": "call_1", "type": "function", "function": function}]}
    choice = {"index": 0, "message": message, "finish_reason": "stop" if ending == "refusal" else ending}
    usage = {"prompt_tokens": TOKENS[0], "completion_tokens": TOKENS[1], "total_tokens": sum(TOKENS)}
    return _wire(ChatCompletion(id="1", object="chat.completion", created=0, model="m", choices=[choice], usage=usage))


def responses(text, call, ending):
    from openai.types.responses import Response

    block = {"type": "output_text", "text": text, "annotations": []}
    block = {"type": "refusal", "refusal": text} if ending == "refusal" else block
    cause = {"stop": None, "refusal": None, "length": "max_output_tokens"}.get(ending, ending)
    status = "incomplete" if cause else "completed"
    item = {"type": "message", "id": "msg_1", "role": "assistant", "status": status, "content": [block]}
    if call:
        item = {"type": "function_call", "call_id": "call_1", "name": call[0], "arguments": json.dumps(call[1])}
    usage = {
        "input_tokens": TOKENS[0],
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens": TOKENS[1],
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": sum(TOKENS),
    }
    fixed = {"id": f"resp_{uuid4().hex}", "object": "response", "created_at": 0, "model": "m"}
    fixed |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    details = cause and {"reason": cause}
    return _wire(Response(**fixed, status=status, incomplete_details=details, output=[item], usage=usage))


def anthropic(text, call, ending):
    from anthropic.types import Message

    block = {"type": "text", "text": text}
    block = {"type": "tool_use", "id": "toolu_1", "name": call[0], "input": call[1]} if call else block
    reason = {"stop": "tool_use" if call else "end_turn", "length": "max_tokens"}.get(ending, ending)
    usage = {"input_tokens": TOKENS[0], "output_tokens": TOKENS[1]}
    fixed = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m"}
    return _wire(Message(**fixed, content=[block], stop_reason=reason, usage=usage))


def gemini(text, call, ending):
    from google.genai import types

    if ending == "blocked":  # the prompt was, so there is no candidate
        feedback = {"block_reason": types.BlockedReason.PROHIBITED_CONTENT}
        return _wire(types.GenerateContentResponse(prompt_feedback=feedback))
    part = types.Part.from_function_call(name=call[0], args=call[1]) if call else types.Part(text=text)
    reason = types.FinishReason[{"stop": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY"}.get(ending, ending)]
    candidate = types.Candidate(content=types.ModelContent(part), finish_reason=reason)
    usage = {"prompt_token_count": TOKENS[0], "candidates_token_count": TOKENS[1], "total_token_count": sum(TOKENS)}
    return _wire(types.GenerateContentResponse(candidates=[candidate], usage_metadata=usage))


def ollama(text, call, ending):
    from ollama import ChatResponse, Message

    calls = [{"function": {"name": call[0], "arguments": call[1]}}] if call else None
    message = Message(role="assistant", content="" if call else text, tool_calls=calls)
    counts = {"prompt_eval_count": TOKENS[0], "eval_count": TOKENS[1]}
    reason = "stop" if ending == "refusal" else ending  # it has no word for one
    return _wire(ChatResponse(model="m", message=message, done=True, done_reason=reason, **counts))


def error(vendor, status, message):
    """For 400, 401 or 429. Google's and Ollama's SDKs have no type for the body, only the class that reads it."""
    if vendor == "anthropic":
        from anthropic.types import ErrorResponse

        kind = {400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error"}[status]
        return Reply(_wire(ErrorResponse(type="error", error={"type": kind, "message": message})), status)
    if vendor == "gemini":
        if status == 401:
            status, message = 400, "API key not valid. Please pass a valid API key."
        name = {400: "INVALID_ARGUMENT", 429: "RESOURCE_EXHAUSTED"}[status]
        return Reply({"error": {"code": status, "message": message, "status": name}}, status)
    if vendor == "ollama":
        return Reply({"error": message}, status)
    from openai.types import ErrorObject

    return Reply({"error": _wire(ErrorObject(message=message, type="invalid_request_error"))}, status)
