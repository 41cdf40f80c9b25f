import pytest

from omniio_langgraph.registry.results import CacheEntry, StoredResult, signature_of


def entry(thread, *signatures, shared=False):
    return CacheEntry(thread, signatures or ("call",), shared)


def test_a_signature_ignores_the_order_of_keys_and_nothing_else():
    assert signature_of("draw", {"a": 1, "b": 2}) == signature_of("draw", {"b": 2, "a": 1})
    calls = [("ab", "c"), ("a", "bc"), ("c", "ab"), (1,), ("1",), (None,), ([1, 2],), ([2, 1],)]
    assert len({signature_of(*parts) for parts in calls}) == len(calls)


def test_a_result_comes_back_whole_and_only_under_its_own_signature(thread, add):
    result = StoredResult([add(thread), add(thread)], [add(thread)], ["A stand-in."], ["Too short."])
    entry(thread).keep(result)
    assert (entry(thread).find(), entry(thread, "another call").find()) == (result, None)


@pytest.mark.parametrize("lost", ["output", "extra", "record"])
def test_the_newest_result_that_has_lost_nothing_is_the_one_found(lost, thread, add):
    first, remade = (StoredResult([add(thread)], [add(thread)]) for _ in range(2))
    entry(thread).keep(first)
    entry(thread).keep(remade)
    assert entry(thread).find() == remade
    (output,), (extra,) = remade.outputs, remade.extras
    keys = {"output": output["path"], "extra": extra["path"], "record": f"registry/{output['asset_id']}.json"}
    thread.workspace.remove(keys[lost])
    assert entry(thread).find() == first


def test_a_result_whose_file_was_altered_is_not_reused(thread, add, file_of):
    entry(thread).keep(StoredResult([asset := add(thread, "Pay 10")]))
    thread.workspace.put(asset["path"], file_of("Pay 90"))
    assert entry(thread).find() is None


@pytest.mark.parametrize("left", ['{"outp', "[]", '{"outputs": []}'])
def test_a_damaged_entry_is_passed_over(left, thread, add, file_of):
    entry(thread).keep(result := StoredResult([add(thread)]))
    thread.workspace.put(f"{thread.prefix}/results/call/newest.json", file_of(left))
    assert entry(thread).find() == result


def test_another_thread_finds_a_result_only_if_it_was_shared_and_may_then_name_its_assets(thread, other, add):
    private, public = StoredResult([add(thread)]), StoredResult([add(thread, "For all")])
    entry(thread).keep(private)
    assert (entry(other).find(), entry(other, shared=True).find(), other.asset_ids()) == (None, None, [])
    entry(thread, shared=True).keep(public)
    assert (entry(other).find(), entry(other, shared=True).find()) == (None, public)
    assert [other.read(asset_id) for asset_id in other.asset_ids()] == ["For all"]


def test_a_remote_job_is_kept_for_its_own_thread_until_it_is_forgotten(thread, other):
    ours = entry(thread, shared=True)
    ours.remember_remote_job({"id": 1})
    ours.remember_remote_job({"id": 2})
    assert (entry(thread).remote_job(), entry(other, shared=True).remote_job()) == ({"id": 2}, None)
    ours.remember_remote_job(None)
    assert entry(thread).remote_job() is None


def test_a_call_is_claimed_once_for_each_task_and_turn_until_the_claim_is_dropped(thread):
    tries = [("turn_1", "art"), ("turn_1", "art"), ("turn_1", "logo"), ("turn_2", "art")]
    assert [entry(thread).claim(*one) for one in tries] == [True, False, True, True]
    entry(thread).drop_claim("turn_1", "art")
    assert [entry(thread).claim("turn_1", task) for task in ("art", "logo")] == [True, False]


def test_what_was_kept_under_an_earlier_signature_counts_until_it_is_replaced(thread, add):
    earlier, present = entry(thread, "old"), entry(thread, "new", "old")
    before, after = StoredResult([add(thread)]), StoredResult([add(thread)])
    earlier.keep(before)
    earlier.remember_remote_job("job")
    earlier.claim("turn_1", "art")
    assert (present.find(), present.remote_job(), present.claim("turn_1", "art")) == (before, "job", False)
    present.keep(after)
    present.remember_remote_job(None)
    present.drop_claim("turn_1", "art")
    assert (present.find(), present.remote_job(), present.claim("turn_1", "art")) == (after, None, True)
    assert earlier.find() == before
