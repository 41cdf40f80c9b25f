"""Loading Whisper for faster-whisper. The stock converter needs torch, so the weights are mapped here with numpy."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.local_models.loading import MissingModelFileError, derived, fetch, once, threads

_COPIED = ("tokenizer.json", "preprocessor_config.json")


@once
def load_whisper(name: str) -> Any:
    """A Whisper model in Transformers' or CTranslate2's form, by Hugging Face name or folder."""
    from faster_whisper import WhisperModel

    try:
        if "d_model" in json.loads((fetch(name, ["config.json"]) / "config.json").read_bytes()):
            source = fetch(name, ["model.safetensors", "generation_config.json", *_COPIED])
            folder = derived(source / "model.safetensors", "whisper", lambda out: _convert(source, out))
        else:
            folder = _ready(name)
        return WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads())
    except MediaError:
        raise
    except Exception as error:  # safetensors and tokenizers raise plain Exceptions
        raise MediaError(
            f"{name} does not load as a Whisper model ({error}). Check `local.hearing` in omniio.toml."
        ) from None


def _ready(name: str) -> Path:
    files, optional = ["model.bin", "tokenizer.json"], ["preprocessor_config.json"]
    try:
        return fetch(name, ["vocabulary.txt", *files], optional)
    except MissingModelFileError:
        return fetch(name, ["vocabulary.json", *files], optional)


def _convert(source: Path, out: Path) -> None:
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    spec = WhisperSpec(config["encoder_layers"], config["encoder_attention_heads"], layers, heads)
    _fill(spec, load_file(source / "model.safetensors"))

    numbers = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    words = sorted(numbers, key=numbers.__getitem__)
    spec.register_vocabulary(words + [f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - len(words))])
    spec.config.suppress_ids = generation.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    upper_half = [(layer, head) for layer in range(layers // 2, layers) for head in range(heads)]
    spec.config.alignment_heads = generation.get("alignment_heads", upper_half)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(out))
    for name in _COPIED:
        shutil.copyfile(source / name, out / name)


def _fill(spec: Any, weights: dict[str, Any]) -> None:
    def linear(part: Any, *names: str) -> None:
        matrices = [weights[f"{name}.weight"] for name in names]
        no_bias = np.zeros(len(matrices[0]), matrices[0].dtype)  # the key projections have none
        part.weight = np.concatenate(matrices)
        part.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(part: Any, name: str, *fused: str) -> None:
        for target, letters in zip(part.linear, fused, strict=False):
            linear(target, *(f"{name}.{letter}_proj" for letter in letters))
        linear(part.linear[-1], f"{name}.out_proj")
        norm(part.layer_norm, f"{name}_layer_norm")

    for stack, prefix in ((spec.encoder, "model.encoder"), (spec.decoder, "model.decoder")):
        stack.position_encodings.encodings = weights[f"{prefix}.embed_positions.weight"]
        norm(stack.layer_norm, f"{prefix}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{prefix}.layers.{index}"
            attention(layer.self_attention, f"{name}.self_attn", "qkv")
            if stack is spec.decoder:
                attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
    linear(spec.encoder.conv1, "model.encoder.conv1")
    linear(spec.encoder.conv2, "model.encoder.conv2")
    spec.decoder.embeddings.weight = weights["model.decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights.get("proj_out.weight", spec.decoder.embeddings.weight)
