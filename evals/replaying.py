"""A recorded run's tasks done again by today's product, with the host's recorded answers and no key."""

from collections.abc import Sequence
from pathlib import Path

from evals.dataset.site import serving, with_site
from evals.errors import UsageError
from evals.journal import read_journal
from evals.recording import ANSWERS, unpacked
from evals.relay import RelayModel
from evals.running import RESPONSES, Conditions, run_agent
from evals.scoring import score_agent, write_scores
from evals.setting import Setting, agent_named, tasks_of


def replay(archive: Path, out: Path, names: Sequence[str], selection: str, media: Path, jobs: int = 1) -> list[str]:
    """Makes a whole run in `out`, files included. Gives a line for each task that fares worse than it did."""
    if any(out.glob(f"*/{RESPONSES}")):
        raise UsageError(f"{out} holds a run already, so nothing would be replayed. Name a new folder with --out.")
    worse = []
    with unpacked(archive) as recorded, serving() as site:
        setting, answers = Setting.of(recorded), recorded / ANSWERS / "host"
        if setting.config or (setting.model and not answers.is_dir()):
            raise UsageError(f"{archive} was not made through the relay alone. It can be scored, but not replayed.")
        tasks, _ = tasks_of(setting, selection, media, with_media=False)
        model = RelayModel(folder=answers, wait_seconds=0) if setting.model else None
        config = {} if setting.dataset else with_site({}, site)
        setting.claim(out)
        for name in names:
            before = read_journal(recorded / name / "scores.jsonl")
            if not (ids := [task.id for task in tasks if task.id in before]):
                raise UsageError(f"{archive} has no score of {name} on these tasks. Check --agents and --tasks.")
            own, _ = tasks_of(setting, ",".join(ids), media)
            conditions = Conditions(model, config, site, setting.max_steps, setting.max_calls)
            run_agent(agent_named(name), own, out / name, conditions, jobs)
            write_scores(out / name, rows := score_agent(own, out / name, jobs))
            worse += [
                f"{name}, task {row.task.id}: verified StS fell from {was:.0%} to {now:.0%}. {row.run['error']}".strip()
                for row in rows
                if (now := row.scores["verified"]) < (was := before[row.task.id]["verified"])
            ]
    return worse
