"""Any LangChain tool as a provider."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, ToolException
from langchain_core.utils.function_calling import convert_to_openai_function
from pydantic import BaseModel, ValidationError

from omniio_langgraph.config import problems_of
from omniio_langgraph.errors import ConfigError, OmniError, ProviderError
from omniio_langgraph.execution.identity import identity_of
from omniio_langgraph.execution.job import Job, Result
from omniio_langgraph.execution.provider import Provider

Arguments = Mapping[str, Any] | Callable[[Job], Mapping[str, Any]]


def tool_provider(
    tool: BaseTool,
    *,
    arguments: Arguments | None = None,
    result: str | Callable[[Any], Any] | None = None,
    billable: bool = False,
    version: str = "",
) -> Provider:
    """Serve a skill with a LangChain tool, sync or async.

    Args:
        tool: It may return text, bytes, paths, web addresses or content blocks.
        arguments: The tool's arguments, as a template (`{"scene": "$prompt", "photo": "$image"}`) or a function of
            the job. By default they are matched by name to the prompt, the skill's parameters and the input files.
        result: Where the result lies in a structured answer (`"images.0.url"`), or a function that picks it out.
        billable: Count calls against `max_billable_calls`, and start no other provider after an unknown outcome.
        version: Change it when the tool changes, so that stored results are not reused.
    """
    if not isinstance(tool, BaseTool):
        raise ConfigError(
            f"tool_provider takes a LangChain tool, not {type(tool).__name__}. "
            "A function of a Job is a provider as it is."
        )
    call = _ToolCall(tool, arguments, result, billable)
    mappings = [repr(mapping) for mapping in (arguments, result) if mapping and not callable(mapping)]
    stated = " ".join(filter(None, [version, *mappings]))
    body = getattr(tool, "func", None) or getattr(tool, "coroutine", None) or tool
    return Provider(
        call.awaited if _is_async(tool) else call.blocking,
        name=tool.name,
        version=stated if version else identity_of(body, arguments, result),
        released_version=None if version else stated,
        billable=billable,
    )


@dataclass(frozen=True)
class _ToolCall:
    tool: BaseTool
    arguments: Arguments | None
    result: str | Callable[[Any], Any] | None
    billable: bool

    def blocking(self, job: Job) -> Result:
        request = self._request(job)
        with self._explained():
            output = self.tool.invoke(request)
        return self._result(job, output)

    async def awaited(self, job: Job) -> Result:
        request = await asyncio.to_thread(self._request, job)
        with self._explained():
            output = await self.tool.ainvoke(request)
        return await asyncio.to_thread(self._result, job, output)

    def _request(self, job: Job) -> dict[str, Any]:
        from omniio_langgraph.providers.tools.call import arguments_for

        tool = self.tool
        if callable(self.arguments):
            arguments = dict(self.arguments(job))
        else:
            schema = convert_to_openai_function(tool).get("parameters", {})
            arguments = arguments_for(job, tool.name, schema, self.arguments)
        # Only a tool call's reply shows an artifact or a handled error, but it turns bytes and paths into text.
        if tool.response_format == "content_and_artifact" or tool.handle_tool_error or tool.handle_validation_error:
            return {"type": "tool_call", "id": job.skill, "name": tool.name, "args": arguments}
        return arguments

    def _result(self, job: Job, output: Any) -> Result:
        from omniio_langgraph.providers.tools.answer import Answer, result_of

        answer = Answer(self.tool.name, output.model_dump() if isinstance(output, BaseModel) else output)
        if isinstance(output, ToolMessage):
            artifact = output.artifact
            structured = artifact.get("structured_content", artifact) if isinstance(artifact, dict) else artifact
            answer = Answer(self.tool.name, output.content, structured)
            if output.status == "error":
                raise ProviderError(f"{self.tool.name} failed: {answer.text}")
            output = output.content if structured is None else structured
        if callable(self.result):
            return result_of(job, Answer(self.tool.name, self.result(output)), None)
        return result_of(job, answer, self.result)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OmniError:
            raise
        except ToolException as error:
            raise ProviderError(f"{self.tool.name} failed: {error}") from error
        except ValidationError as error:
            raise ProviderError(f"{self.tool.name} refused its arguments: {'; '.join(problems_of(error))}") from error
        except Exception as error:
            billed = " It may have been billed." if self.billable else ""
            message = f"{self.tool.name} failed with {type(error).__name__}: {error}.{billed}"
            raise ProviderError(message, maybe_billed=self.billable) from error


def _is_async(tool: BaseTool) -> bool:
    if hasattr(tool, "coroutine"):
        return tool.coroutine is not None
    return type(tool)._arun is not BaseTool._arun
