"""The coder's scratch folder, and running its scripts there within limits. It guards against accidents only."""

import atexit
import os
import re
import signal
import subprocess
import sysconfig
import tempfile
import time
import venv
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

import psutil

from evals.agents.coder.kit import Kit

LONGEST_OUTPUT = 12_000  # characters, as for the middleware's tools
_MOST_PRINTED = 100_000_000  # bytes; a script that prints more is in a loop
_POLL_SECONDS = 0.1
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Limits:
    """Of one script, with all that it starts."""

    seconds: float = 900
    megabytes: int = 4096


class Workshop:
    """`folder` is where the coder works. Its Python has every installed library but this project."""

    def __init__(self, root: Path, kit: Kit, limits: Limits) -> None:
        self.root, self.limits = root.resolve(), limits
        self.folder, self._env = self.root / "work", self.root / "env"
        for place in (self.folder / "out", self.root / "home", self.root / "tmp"):
            place.mkdir(parents=True)
        venv.EnvBuilder(symlinks=True).create(self._env)
        libraries = Path(sysconfig.get_path("purelib", "venv", {"base": str(self._env)}))
        installed = Path(sysconfig.get_path("purelib")).iterdir()
        links = {libraries / path.name: path for path in installed if "omniio" not in path.name}
        links |= {self._env / "bin" / name: path for name, path in kit.programs.items() if name == "ffmpeg"}
        links |= {self.folder / "fonts" / name: path for name, path in kit.fonts.items()}
        links |= {self.folder / "models" / name: path for name, path in kit.voices.items()}
        links |= {self.folder / "models/whisper": kit.whisper} if kit.whisper else {}
        for link, target in links.items():
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(target)
        others = (str(path.parent) for name, path in kit.programs.items() if name != "ffmpeg")
        self._variables = {
            "PATH": os.pathsep.join(dict.fromkeys([str(self._env / "bin"), *others, *os.defpath.split(os.pathsep)])),
            "HOME": str(self.root / "home"),
            "TMPDIR": str(self.root / "tmp"),
            "LANG": "C.UTF-8",
            "PYTHONUNBUFFERED": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
            "HF_HUB_OFFLINE": "1",
        }

    def run(self, script: Path) -> str:
        """What it printed, and how it ended. The scratch folder's random name is left out, so a replay matches."""
        with tempfile.TemporaryFile() as output:
            process = subprocess.Popen(
                [self._env / "bin/python", script],
                cwd=self.folder,
                env=self._variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
            family: set[psutil.Process] = set()
            atexit.register(end := partial(_end, process, family))  # a Ctrl-C does not reach its session
            try:
                ending = self._watched(process, family, output)
            finally:
                end()
                atexit.unregister(end)
            text = _ends_of(output).replace(f"{self.folder}/", "").replace(str(self.root), "..")
        text = _COLOUR.sub("", text.replace(sysconfig.get_path("purelib"), "site-packages"))  # which lies in the clone
        return f"{text}\n{ending}".strip() or "It printed nothing."

    def _watched(self, process: "subprocess.Popen[bytes]", family: set[psutil.Process], output: IO[bytes]) -> str:
        deadline, own = time.monotonic() + self.limits.seconds, psutil.Process(process.pid)
        while True:
            with suppress(subprocess.TimeoutExpired):
                return f"[Exit code {code}.]" if (code := process.wait(_POLL_SECONDS)) else ""
            with suppress(psutil.Error):
                family |= {own, *own.children(recursive=True)}
            family -= {member for member in family if not member.is_running()}
            if time.monotonic() > deadline:
                return f"[Stopped: it ran for more than {self.limits.seconds:g} seconds.]"
            if sum(map(_memory_of, family)) > self.limits.megabytes * 2**20:
                return f"[Stopped: it took more than {self.limits.megabytes} MB of memory.]"
            if os.fstat(output.fileno()).st_size > _MOST_PRINTED:
                return "[Stopped: it printed without end.]"


def _memory_of(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0


def _end(process: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> None:
    """The script's own group, and any child that left it, as a browser does."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    for member in list(family):
        with suppress(psutil.Error):
            member.kill()
    process.wait()


def _ends_of(output: IO[bytes]) -> str:
    size = output.seek(0, os.SEEK_END)
    output.seek(0)
    if size <= LONGEST_OUTPUT:
        return output.read().decode(errors="replace").rstrip()
    start = output.read(LONGEST_OUTPUT * 2 // 3)
    output.seek(-LONGEST_OUTPUT // 3, os.SEEK_END)
    cut = f"\n[{size - LONGEST_OUTPUT:,} bytes are left out here.]\n".encode()
    return (start + cut + output.read()).decode(errors="replace").rstrip()
