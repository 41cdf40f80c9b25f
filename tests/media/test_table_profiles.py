from omniio_langgraph.media.content.notes import FoundTable, Notes
from omniio_langgraph.media.tables.profiles import profiled


def test_a_long_table_is_cut_to_its_ends_under_a_profile_of_every_row():
    rows = [[f"A{n}", "North", "2"] for n in range(300)]
    rows += [["A0", "North", "2"], ["B", "NORTH", "1,000.50"], ["C", "", "n/a"], ["Total", "", "1602.5"]]
    short = FoundTable(header=["Id"], rows=[["a"]])
    long, kept = profiled(Notes(tables=[FoundTable(header=["Id", "Region", "Sum"], rows=rows), short])).tables
    facts = ["304 rows", "'North' ×301, 'NORTH' ×1", "to 1000.5", "'n/a' ×1", "1 row(s) repeat", "1 row(s) of totals"]
    assert ([fact for fact in facts if fact not in long.title], len(long.rows), kept) == ([], 8, short)
