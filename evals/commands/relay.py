"""`relay`: reading and answering a relay's requests."""

import sys
from argparse import Namespace

from evals.answering.folder import RelayFolder
from evals.answering.readers import Reader, answer, next_for, status_of
from evals.errors import UsageError


def relay(arguments: Namespace) -> int:
    folder = RelayFolder(arguments.folder.expanduser().absolute())
    if arguments.action == "next":
        print(_next(arguments, folder))
    elif arguments.action == "answer":
        answer(folder, arguments.name, sys.stdin.read())
    elif arguments.action == "release":
        taken = folder.taken_by(arguments.reader)
        for conversation in taken:
            folder.release(conversation)
        print(f"{len(taken)} conversations are free.")
    else:
        print(status_of(folder))
    return 0


def _next(arguments: Namespace, folder: RelayFolder) -> str:
    reader = Reader.of(folder, arguments.reader)
    reader.model, reader.limit = arguments.model or reader.model, arguments.limit or reader.limit
    reader.take = arguments.take or reader.take
    if not reader.model:
        raise UsageError("A run records what answered it. Name the model that you are with --model, this first time.")
    if arguments.afresh:
        reader.seen, reader.given, reader.unread = [], [], ""
    return next_for(reader, folder, wait_seconds=arguments.wait, characters=arguments.characters)
