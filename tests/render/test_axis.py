from datetime import date, timedelta
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.render.axis import Axis

STAY = [date(2024, 3, 2) + timedelta(days) for days in (0, 3, 6, 7, 10, 13)]
NEAR = st.dates(date(2023, 11, 1), date(2024, 4, 1))


@given(st.sets(st.dates() | NEAR, min_size=1, max_size=12))
def test_dates_and_ticks_keep_their_order_and_stay_on_the_axis(days):
    axis = Axis(days)
    places = [axis.x(day) for day in sorted(days)]
    assert places == sorted(places)
    assert 0 < places[0] <= places[-1] < 100
    ticks = axis.ticks()
    assert ticks
    assert all(right.x - left.x > 9 for left, right in pairwise(ticks))


def test_a_stay_keeps_its_room_between_decades_of_history_and_a_far_plan():
    axis = Axis([date(1987, 1, 1), date(2016, 1, 1), *STAY, date(2029, 3, 15)])
    assert axis.x(STAY[-1]) - axis.x(STAY[0]) > 40
    assert axis.x(date(2016, 1, 1)) - axis.x(date(1987, 1, 1)) > 10


def test_evenly_spread_dates_share_one_scale():
    assert len(Axis(STAY).zones) == 1


def test_ticks_name_a_month_and_a_year_where_they_change():
    ticks = Axis([date(2023, 11, 20), date(2024, 1, 12)]).ticks()
    assert [tick.context for tick in ticks if tick.context] == ["Nov 2023", "Dec", "Jan 2024"]
