"""`omniio report`: one page that shows a thread's work."""

from argparse import Namespace

from omniio_langgraph.errors import OmniError
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.usage import find_thread, name_of_thread
from omniio_langgraph.registry.workspace import Workspace
from omniio_langgraph.serve.copying import draft_of
from omniio_langgraph.serve.report.page import report_page
from omniio_langgraph.serve.terminal import stdout_reserved


def main(arguments: Namespace) -> int:
    workspace = Workspace(arguments.workspace)
    workspace.check_format()
    thread = find_thread(workspace, arguments.thread) if arguments.thread else _latest(workspace)
    target = arguments.out / "report.html" if arguments.out.is_dir() else arguments.out
    target.parent.mkdir(parents=True, exist_ok=True)
    with stdout_reserved():
        page = report_page(thread, arguments.thread or name_of_thread(thread))
    with draft_of(target) as draft:
        draft.write_text(page, "utf-8", errors="replace", newline="\n")
        draft.replace(target)
    print(target)
    return 0


def _latest(workspace: Workspace) -> Thread:
    if not (threads := [Thread(workspace, key) for key in workspace.names("threads")]):
        raise OmniError(f"There is no thread in {workspace}. `omniio run` starts one; `--workspace` names another.")
    return max(threads, key=lambda thread: workspace.names(f"{thread.prefix}/turns")[-1:])
