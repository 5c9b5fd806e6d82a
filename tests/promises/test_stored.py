import pytest
from msgspec import Struct

from engine.refusals import NotNow
from tourney.storage.columns import Stored


class Toss(Struct):
    side: int
    drawn: bool


def test_a_stored_shape_is_upgraded_from_each_older_version_and_refused_from_a_newer():
    upgrades = (lambda seat: {"side": seat % 2}, lambda toss: toss | {"drawn": False})
    first, second, third = Stored(int), Stored(dict[str, int], upgrades[:1]), Stored(Toss, upgrades)
    values = {first: 3, second: {"side": 1}, third: Toss(1, False)}
    texts = [column.process_bind_param(value, None) for column, value in values.items()]

    assert texts == ["[1,3]", '[2,{"side":1}]', '[3,{"side":1,"drawn":false}]']
    assert [third.process_result_value(text, None) for text in texts] == [Toss(1, False)] * 3
    with pytest.raises(NotNow, match="newer Tourney"):
        second.process_result_value(texts[2], None)
