"""generate-sfx with no service: effects made from noise and tones."""

from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.synth.effects import arrange, effects, effects_in, natural_seconds, unknown_in
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import direction_of
from omniio_langgraph.providers.shared.sound_files import loop_seconds, save_sound, seed_of

PROVIDER = ProviderDeclaration(stand_in=True)

_SETTING = "name a service under `providers.generate-sfx` in omniio.toml"


def run(job: Job) -> Path:
    direction, loop = direction_of(job), job.params["loop"]
    chosen, recorded = effects_in(direction)
    if not chosen:
        asked = " ".join(direction.split())[:80]
        raise ProviderError(
            f"The built-in synthesiser cannot make {repr(asked) if asked else 'a sound that is not described'}. "
            f"For any sound, {_SETTING}. Without one it makes: {', '.join(sorted(e.name for e in effects()))}."
        )
    seconds = job.params["duration_seconds"] or natural_seconds(chosen)
    rng = np.random.default_rng([seed_of(direction), job.take])
    samples = arrange(chosen, loop_seconds(seconds, job.params["format"]) if loop else seconds, loop, rng)

    names = " and ".join(effect.name for effect in chosen)
    job.notice(f"The sound ({names}) is synthesised on this machine, not recorded. For a lifelike one, {_SETTING}.")
    if recorded:
        job.shortfall(f"Left out, since it cannot be synthesised: {', '.join(recorded)}. For that, {_SETTING}.")
    if unknown := unknown_in(direction):
        job.notice(f"The synthesiser has no sound for {' or '.join(repr(part.strip()) for part in unknown)}.")
    return save_sound(job, samples, names, "loop" if loop else "sound", f"Synthesised sound effect: {names}", loop)
