import time

from omniio_langgraph.registry.turns import new_turn_id, read_turn_file, stored_turns, time_of_turn, write_turn_file


def test_turn_ids_sort_by_time_and_tell_it(monkeypatch):
    moments, ids = [9, 16, 1_800_000_000, 1_800_000_001], []
    for seconds in moments:
        monkeypatch.setattr(time, "time_ns", lambda seconds=seconds: seconds * 10**9)
        ids.append(new_turn_id())
    assert [time_of_turn(turn_id) for turn_id in sorted(ids)] == moments
    assert new_turn_id() != new_turn_id()


def test_a_turns_file_is_written_again_only_if_it_was_damaged(thread, file_of):
    write_turn_file(thread, "turn_1", "plan", {"plan": "first"})
    write_turn_file(thread, "turn_1", "plan", {"plan": "second"})
    assert read_turn_file(thread, "turn_1", "plan") == {"plan": "first"}
    thread.workspace.put(f"{thread.prefix}/turns/turn_1/plan.json", file_of('{"pl'))
    write_turn_file(thread, "turn_1", "plan", {"plan": "third"})
    assert read_turn_file(thread, "turn_1", "plan") == {"plan": "third"}


def test_a_threads_turns_come_newest_first_with_those_cut_short_and_without_those_damaged(thread, other):
    write_turn_file(thread, "turn_1", "plan", {"plan": 1})
    write_turn_file(thread, "turn_1", "outcome", {"made": 1})
    write_turn_file(thread, "turn_2", "plan", ["not a plan"])
    write_turn_file(thread, "turn_3", "plan", {"plan": 3})
    write_turn_file(other, "turn_4", "plan", {"plan": 4})
    assert list(stored_turns(thread)) == [({"plan": 3}, None), ({"plan": 1}, {"made": 1})]
