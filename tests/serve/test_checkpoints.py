import asyncio

from omniio_langgraph.serve.checkpoints import run_with_checkpoints


def test_commands_run_on_a_selector_loop_whatever_the_systems_default_is(monkeypatch):
    async def loop():
        return asyncio.get_running_loop()

    monkeypatch.setattr(asyncio.events, "new_event_loop", None)  # on Windows it gives one that psycopg refuses
    assert isinstance(run_with_checkpoints(loop()), asyncio.SelectorEventLoop)
