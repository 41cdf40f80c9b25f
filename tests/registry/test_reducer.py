import random

import pytest

from omniio_langgraph import Asset
from omniio_langgraph.registry.reducer import merge_assets


def record(description):
    return dict.fromkeys(Asset.__annotations__, "") | {"description": description}


def test_a_record_is_never_rewritten_and_the_earlier_state_is_left_as_it_was():
    known = {"a": record("first")}
    merged = merge_assets(known, [{"a": record("second"), "b": record("first")}, {"b": record("second")}])
    assert (merged, known) == ({"a": record("first"), "b": record("first")}, {"a": record("first")})


def test_what_is_not_a_record_is_left_out():
    writes = [None, "text", [record("in a list")], {"a": None, "b": {"path": "x"}, "c": record("whole")}]
    assert merge_assets(None, writes) == {"c": record("whole")}


@pytest.mark.parametrize("seed", range(5))
def test_writes_give_the_same_assets_however_a_checkpointer_batches_or_repeats_them(seed):
    chance = random.Random(seed)
    writes = [{chance.choice("abcdefgh"): record(str(number))} for number in range(20)]
    whole, cut = merge_assets(None, writes), chance.randrange(20)
    assert whole.keys() == {key for write in writes for key in write}
    assert merge_assets(merge_assets(None, writes[:cut]), writes[cut:]) == whole
    assert merge_assets(whole, [whole, *reversed(writes)]) == whole
