"""What may be sent twice, what is said when a service fails, and where the key may go."""

import asyncio
import itertools

import pytest

from omniio_langgraph.providers.services.transport import FIRST_PAUSE_SECONDS, Transport
from tests.support.loopback import DROP, Reply, Server
from tests.support.services import KEY, KEY_VARIABLE

pytestmark = pytest.mark.slow
SKILL_OF = {
    "gemini": "generate-image",
    "openai": "generate-image",
    "elevenlabs": "generate-sfx",
    "fal": "generate-sfx",
    "tripo": "generate-3d",
    "tavily": "search",
}
QUEUES = {"gemini": "generate-video", "fal": "generate-video", "tripo": "generate-3d"}
SMALL = {"generate-video": {"duration_seconds": 4, "aspect_ratio": "16:9"}, "generate-image": {"aspect_ratio": "1:1"}}


def ask(omni, skill):
    return omni.task(skill, "A bell", SMALL.get(skill))


@pytest.fixture
def alone(served):
    return lambda *fakes, **config: served(*fakes, embedded_fallback=False, **config)


@pytest.mark.parametrize("name", SKILL_OF)
def test_a_rate_limit_is_waited_out_and_the_work_is_accepted_once(start, alone, name):
    fake = start(name)
    fake.faults = ["busy", "busy"]
    assert ask(alone(fake), SKILL_OF[name]).status == "done"
    assert (len(fake.submissions), len(fake.accepted)) == (3, 1)


def test_the_wait_is_as_long_as_the_service_says_unless_that_is_too_long(start, alone, monkeypatch):
    fake, pauses = start("tavily"), []
    monkeypatch.setattr(
        "omniio_langgraph.providers.services.transport.Transport.pause", lambda _, seconds: pauses.append(seconds)
    )
    fake.faults, fake.retry_after = ["busy"], "17"
    assert ask(alone(fake), "search").status == "done"
    fake.faults, fake.retry_after = ["busy"], "86400"
    assert "limiting the rate" in ask(alone(fake), "search").problems[0]
    assert pauses == [17]


def test_a_limit_by_the_minute_is_outlasted_and_googles_delay_is_read_from_the_body(start, alone, monkeypatch):
    fake, pauses = start("gemini"), []
    monkeypatch.setattr("omniio_langgraph.providers.services.transport.FIRST_PAUSE_SECONDS", FIRST_PAUSE_SECONDS)
    monkeypatch.setattr(Transport, "pause", lambda _, seconds: pauses.append(seconds))
    fake.faults, fake.retry_after = ["busy"] * 20, ""
    assert "limiting the rate" in ask(alone(fake), "generate-image").problems[0]
    assert 60 < sum(pauses) < 120
    delay = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "34s"}
    told = {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": "You exceeded your quota", "details": [delay]}
    fake.errors, fake.faults = {"told": (429, {"error": told})}, ["told"]
    assert (ask(alone(fake), "generate-image").status, pauses[-1]) == ("done", 34)


@pytest.mark.parametrize("name", SKILL_OF)
def test_a_service_that_says_it_is_overloaded_is_tried_again_and_then_given_up_as_unbilled(start, alone, name):
    fake = start(name)
    fake.faults = ["down"] * 6
    (problem,) = ask(alone(fake), SKILL_OF[name]).problems
    assert "Overloaded" in problem and "billed" not in problem and KEY not in problem
    assert ask(alone(fake), SKILL_OF[name]).status == "done"
    assert (len(fake.submissions), len(fake.accepted)) == (7, 1)


MESSAGES = {
    "key": f"refused the key. Check {KEY_VARIABLE}",
    "quota": "credit is spent",
    "refusal": "declined the content",
}


@pytest.mark.parametrize(
    ("name", "fault"), [pair for pair in itertools.product(SKILL_OF, MESSAGES) if pair != ("tavily", "refusal")]
)
def test_each_kind_of_no_has_its_own_message_and_is_not_repeated(start, alone, name, fault):
    fake = start(name)
    fake.faults = [fault]
    (problem,) = ask(alone(fake), SKILL_OF[name]).problems
    assert MESSAGES[fault] in problem and "billed" not in problem and KEY not in problem
    assert len(fake.submissions) == 1


@pytest.mark.parametrize("fault", ["drop", "gateway", "empty"])
@pytest.mark.parametrize(
    ("first", "second"),
    [("gemini", "fal"), ("openai", "gemini"), ("elevenlabs", "fal"), ("fal", "elevenlabs"), ("tripo", "fal")],
)
def test_an_unknown_or_empty_outcome_fails_the_task_and_starts_no_other_paid_provider(
    start, served, first, second, fault
):
    fake, spare = start(first), start(second)
    fake.faults = [fault]
    turn = ask(served(fake, spare), SKILL_OF[first])
    assert turn.tasks[0]["status"] == "failed" and "billed" in turn.problems[0]
    assert (len(fake.submissions), spare.requests) == (1, [])


def test_a_plain_no_falls_back_with_its_reason_and_the_first_choice_is_tried_again_next_time(start, served):
    first, second = start("elevenlabs"), start("fal")
    first.faults, omni = ["quota"], served(first, second)
    turn = ask(omni, "generate-sfx")
    assert (turn.status, turn.tasks[0]["provider"]) == ("done", "fal")
    assert any("You have 3 credits left" in notice for notice in turn.notices)
    assert ask(omni, "generate-sfx").tasks[0]["provider"] == "elevenlabs"


def test_a_service_without_its_key_is_not_called(start, served, monkeypatch):
    fake = start("elevenlabs")
    monkeypatch.delenv(KEY_VARIABLE)
    turn = ask(served(fake), "generate-sfx")
    assert turn.tasks[0]["provider"] == "embedded" and not fake.requests
    assert any(f"Set {KEY_VARIABLE}" in notice for notice in turn.notices)


def test_a_service_that_is_not_listening_gives_way_to_the_next(start, served):
    down, spare = start("elevenlabs"), start("fal")
    down.close()
    turn = ask(served(down, spare), "generate-sfx")
    assert turn.tasks[0]["provider"] == "fal" and any("could not be reached" in notice for notice in turn.notices)


def test_the_cap_on_billable_calls_is_checked_before_any_is_made(start, served):
    fake = start("elevenlabs")
    tasks = [{"id": name, "skill": "generate-sfx", "prompt": name} for name in ("bell", "door")]
    assert served(fake, max_billable_calls=1).run(plan={"tasks": tasks}).status != "done"
    assert not fake.requests


@pytest.mark.parametrize("name", QUEUES)
def test_a_slow_job_is_polled_through_errors_and_its_file_is_fetched_without_the_key(start, alone, name):
    fake, troubles = start(name), [DROP, Reply(status=502)]
    fake.polls, answer = 2, fake.answer
    fake.answer = lambda request: troubles.pop() if troubles and request.method == "GET" else answer(request)
    assert ask(alone(fake), QUEUES[name]).status == "done"
    assert len(fake.submissions) == 1
    assert fake.files.requests and KEY not in repr(fake.files.requests)


@pytest.mark.parametrize("name", QUEUES)
def test_a_job_that_ran_out_of_time_is_picked_up_by_the_next_run(start, make_omni, name):
    fake, skill = start(name), QUEUES[name]

    def limited(seconds):
        return make_omni(config={"providers": {skill: {"service": name, "timeout_seconds": seconds, **fake.settings}}})

    hasty, patient = limited(0.3), limited(60)
    patient.config, fake.held = hasty.config, True
    for _ in range(100):  # a loaded machine may use up the time before the job is submitted
        assert ask(hasty, skill).status == "partial"
        if fake.polled.wait(1):
            break
    fake.held = False
    turn = ask(patient, skill)
    assert turn.status == "done" and any("Picked up" in notice for notice in turn.notices)
    assert (len(fake.submissions), fake.cancelled) == (1, [])


@pytest.mark.parametrize(
    ("name", "cancelled", "submissions"), [("gemini", ["0"], 2), ("fal", ["0"], 2), ("tripo", [], 1)]
)
def test_cancelling_a_run_cancels_the_job_or_else_keeps_it_for_later(start, alone, name, cancelled, submissions):
    fake, skill = start(name), QUEUES[name]
    fake.held, omni = True, alone(fake)
    plan = {"tasks": [{"id": "task", "skill": skill, "prompt": "A bell", "params": SMALL.get(skill, {})}]}

    async def cancel():
        run = asyncio.create_task(omni.graph.ainvoke({"messages": [], "plan": plan}, omni.config))
        assert await asyncio.to_thread(fake.polled.wait, 60)
        run.cancel()
        await asyncio.wait([run])

    asyncio.run(cancel())
    assert fake.cancelled == cancelled
    fake.held = False
    assert ask(omni, skill).status == "done"
    assert len(fake.submissions) == submissions


@pytest.mark.parametrize("name", QUEUES)
@pytest.mark.parametrize(("fault", "message"), [("failed", "failed"), ("expired", "has expired")])
def test_a_job_that_failed_or_whose_link_expired_is_forgotten(start, alone, name, fault, message):
    fake = start(name)
    fake.faults, omni = [fault], alone(fake)
    assert message in ask(omni, QUEUES[name]).problems[0]
    assert len(fake.submissions) == 1
    assert ask(omni, QUEUES[name]).status == "done"


def test_a_stale_link_is_renewed_by_polling_again(start, alone):
    fake = start("tripo")
    fake.faults = ["stale"]
    assert ask(alone(fake), "generate-3d").status == "done"
    assert (len(fake.submissions), len(fake.files.requests)) == (1, 2)


def test_a_download_that_keeps_failing_leaves_the_job_to_be_picked_up(start, alone):
    fake = start("fal")
    fake.files.answer, omni = lambda request: Reply(status=503), alone(fake)
    assert "pick it up" in ask(omni, "generate-sfx").problems[0]
    del fake.files.answer
    assert ask(omni, "generate-sfx").status == "done"
    assert len(fake.submissions) == 1


def test_a_job_outlasts_an_account_that_is_locked_while_it_runs(start, alone):
    fake = start("fal")
    answer, omni = fake.answer, alone(fake)
    fake.answer = lambda request: fake.error("quota") if request.method == "GET" else answer(request)
    assert "credit is spent" in ask(omni, "generate-sfx").problems[0]
    del fake.answer
    assert ask(omni, "generate-sfx").status == "done"
    assert len(fake.submissions) == 1


def test_a_refusal_that_comes_with_the_result_is_a_refusal(start, alone):
    fake = start("fal")
    fake.faults = ["flagged"]
    assert "declined the content" in ask(alone(fake), "generate-sfx").problems[0]


def test_the_key_does_not_follow_an_address_on_another_origin(start, alone):
    fake = start("fal")
    with Server() as other:
        fake.queue_url = other.url
        assert "not sent the key" in ask(alone(fake), "generate-sfx").problems[0]
    assert not other.requests


@pytest.mark.parametrize("body", [b"<html>Sign in to the network</html>", {"unexpected": True}])
def test_an_answer_that_makes_no_sense_is_an_unknown_outcome(start, served, body):
    fake = start("fal")
    fake.routes = {"POST .*": body}
    assert "may have been billed" in ask(served(fake), "generate-sfx").problems[0]
