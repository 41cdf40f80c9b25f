"""Sentences as vectors, from a small ONNX model such as MiniLM."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.local_models.loading import MissingModelFileError, fetch, installed, once, threads

MOST_TOKENS = 128  # what these models were trained on
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")


def can_embed() -> bool:
    return installed("onnxruntime", "tokenizers")


def embed(texts: Sequence[str], model: str) -> NDArray[np.float32]:
    """A unit vector for each text. One at a time: in a quantised model, a batch's texts would sway each other."""
    tokenizer, session = _load(model)
    wanted, vectors = [port.name for port in session.get_inputs()], []
    for encoding in map(tokenizer.encode, texts):
        given = {
            "input_ids": encoding.ids,
            "attention_mask": encoding.attention_mask,
            "token_type_ids": encoding.type_ids,
        }
        vector = session.run(None, {name: np.array([given[name]], np.int64) for name in wanted})[0][0].mean(axis=0)
        vectors.append(vector / np.linalg.norm(vector))
    return np.array(vectors, np.float32)


@once
def _load(model: str) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    for weights in _WEIGHTS:
        try:
            folder = fetch(model, ["tokenizer.json", weights])
            break
        except MissingModelFileError:
            if weights == _WEIGHTS[-1]:
                raise
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = min(threads(), 2), 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        session = onnxruntime.InferenceSession(str(folder / weights), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # both libraries raise bare exceptions from native code
        raise MediaError(
            f"The embedding model {model} could not be loaded ({error}). Check `local.embeddings`."
        ) from None
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer, session
