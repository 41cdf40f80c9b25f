"""Feeds our parsers and sanitisers damaged input: `make fuzz ARGS="canvas --minutes 5 --seed 2"`.

A target may refuse its input with one of our own errors. Any other exception, a broken promise, a hang or a blow-up of
memory is a finding. The first of each kind is shrunk and printed as a line of JSON, and belongs in test_found.py.
"""

import argparse
import faulthandler
import json
import logging
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from itertools import count
from pathlib import Path

from tests.fuzz.mutation import smaller
from tests.fuzz.targets import TARGETS, refusal_of

CASE_SECONDS = 10  # of CPU
STUCK_SECONDS = 300  # in native code, which no signal interrupts. The run then ends
SHRINK_SECONDS = 10


class Hang(BaseException):
    """Not an Exception, which the code under test might catch."""


def fault_in(target, case):
    """Its kind, which is the error and our last line before it, and what it says. None if the case was handled."""
    signal.setitimer(signal.ITIMER_PROF, CASE_SECONDS)
    faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True)
    try:
        refusal_of(target, case)
    except (Exception, Hang) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = next((frame for frame in reversed(frames) if "omniio_langgraph" in frame.filename), frames[-1])
        return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}", str(error)[:200]
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def shrunk(target, case, kind):
    deadline = time.monotonic() + SHRINK_SECONDS
    while True:
        for candidate in smaller(case):
            if time.monotonic() > deadline:
                return case
            if (fault_in(target, candidate) or [""])[0] == kind:
                case = candidate
                break
        else:
            return case


def fuzz(name, seed, minutes, folder):
    """The number of kinds of fault found. The same seed gives the same cases in the same order."""
    target, kinds, deadline = TARGETS[name](folder), set(), time.monotonic() + 60 * minutes
    began = time.process_time()
    for number in count():
        if time.monotonic() > deadline:
            break
        case = target.case(random.Random(f"{seed} {number}"))
        (folder / "case.json").write_text(json.dumps(case))  # which a crash leaves behind
        if (fault := fault_in(target, case)) and fault[0] not in kinds:
            kinds.add(fault[0])
            found = {"target": name, "fault": fault, "number": number, "case": shrunk(target, case, fault[0])}
            print(json.dumps(found), flush=True)
    took = f"{minutes:g} minutes, with {time.process_time() - began:.0f} s of CPU"
    print(f"{name}: {number:,} cases of seed {seed} in {took}. Kinds of fault: {len(kinds)}", flush=True)
    return len(kinds)


def _hang(*_):
    raise Hang(f"over {CASE_SECONDS} s")


def main():
    parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"by default all of: {', '.join(TARGETS)}")
    parser.add_argument("--minutes", type=float, default=3, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--megabytes", type=int, default=2000, help="the cap on each process's memory")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}")
    resource.setrlimit(resource.RLIMIT_DATA, (arguments.megabytes * 10**6,) * 2)
    signal.signal(signal.SIGPROF, _hang)
    faulthandler.enable()
    warnings.simplefilter("ignore")
    logging.disable()
    with tempfile.TemporaryDirectory(prefix="fuzz-") as folder:
        print(f"If this crashes, the case is in {folder}/case.json", file=sys.stderr)
        names = arguments.targets or TARGETS
        return int(sum(fuzz(name, arguments.seed, arguments.minutes, Path(folder)) for name in names) > 0)


if __name__ == "__main__":
    sys.exit(main())
