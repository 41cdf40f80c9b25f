"""Completions from mistralrs, in a process that is replaced when it grows.

On a CPU mistralrs never drops a cached prompt, and each takes up to 2 GB. With no cache, every step of a tool loop
would read its whole prompt again, which takes longer than loading the model now and then.
"""

import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import psutil

_FILES = ("config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_QUANTISE_FROM_BYTES = 1e9  # smaller models are quick as they are, and suffer most from four bits
_SHARE_OF_MEMORY = 0.4


@dataclass(frozen=True)
class Completion:
    text: str
    finish_reason: str
    input_tokens: int
    output_tokens: int
    resident_bytes: int


class LocalRunner:
    def __init__(self, name: str, most_bytes: float | None = None) -> None:
        self._name = name
        self._most_bytes = _SHARE_OF_MEMORY * psutil.virtual_memory().total if most_bytes is None else most_bytes
        self._process = _new_process()
        self._one_at_a_time = threading.Lock()  # one call already uses every core

    def complete(self, **request: Any) -> Completion:
        """Takes the arguments of mistralrs's `ChatCompletionRequest`."""
        with self._one_at_a_time:
            try:
                completion = self._process.submit(_complete, self._name, request).result()
            except BrokenProcessPool:
                self._renew()
                raise
            if completion.resident_bytes > self._most_bytes:
                self._renew()
            return completion

    def _renew(self) -> None:
        self._process.shutdown()
        self._process = _new_process()


def _new_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def _complete(name: str, request: dict[str, Any]) -> Completion:
    model = _loaded(name)
    from mistralrs import ChatCompletionRequest

    result = model.send_chat_completion_request(ChatCompletionRequest(model="default", temperature=0, **request))
    choice, used = result.choices[0], result.usage
    resident = psutil.Process().memory_info().rss
    return Completion(
        choice.message.content or "", choice.finish_reason, used.prompt_tokens, used.completion_tokens, resident
    )


@cache
def _loaded(name: str) -> Any:
    from huggingface_hub import hf_hub_download

    weights = [Path(hf_hub_download(name, file)) for file in _FILES][-1]
    os.environ.setdefault("RUST_LOG", "off")  # mistralrs logs to standard output, and reads this once
    from mistralrs import ModelDType, Runner, Which

    model: Any = Which.Plain(model_id=str(weights.parent), dtype=ModelDType.F32)
    return Runner(
        model,
        max_seqs=1,
        token_source="none",
        in_situ_quant="Q4K" if weights.stat().st_size > _QUANTISE_FROM_BYTES else None,
    )
