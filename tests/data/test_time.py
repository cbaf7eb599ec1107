from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from bp.errors import InputError
from tests.data.tables import inserted, noise, random_walks, reordered

pytestmark = pytest.mark.filterwarnings("error")

ROWS = 60
START = datetime(2023, 11, 20, 6, 30, tzinfo=UTC)
MOMENTS = [START + timedelta(days=3 * row, minutes=17 * row) for row in range(ROWS)]
SHUFFLED = np.random.default_rng(0).permutation(ROWS)
GERMAN = {11: "Nov.", 12: "Dez.", 1: "Januar", 2: "Februar", 3: "März", 4: "April", 5: "Mai"}
FORMATS = """%Y-%m-%d|%Y/%m/%d|%Y.%m.%d|%d/%m/%Y|%m/%d/%Y|%d.%m.%Y|%d.%m.%y|%m/%d/%y|%d-%m-%Y
%d %b %Y|%d-%b-%y|%d%b%Y|%B %d, %Y|%A, %d %B %Y|%Y-%b-%d|%a %b %d %H:%M:%S %Y|%Y%m%d|%Y%m%d%H%M
%Y年%m月%d日|%Y年%m月%d日 %H时%M分|%Y-%m-%dT%H:%M:%SZ|%Y-%m-%d %H:%M:%S.%f+02:00|%Y%m%dT%H:%M
%d %m %Y|%Y_%m_%d|%Y%m%dT%H%M%SZ|%Y-%m-%d_%H-%M-%S|%Y-%m-%d %Hh%M|Mo, %d.%m.%Y %H:%M Uhr
%m/%d/%Y %I:%M %p|%d/%m/%Y %H:%M|%a, %d %b %Y %H:%M:%S GMT""".replace("\n", "|").split("|")


def spelled(moment, pattern):
    """strftime for any letters, whatever the locale can encode."""
    return (
        moment.strftime(pattern.encode("unicode_escape").decode()).encode().decode("unicode_escape")
    )


SPELLINGS = {pattern: [spelled(moment, pattern) for moment in MOMENTS] for pattern in FORMATS} | {
    "German": [f"{moment.day}. {GERMAN[moment.month]} {moment.year}" for moment in MOMENTS],
    "serial": [45250 + 3 * row for row in range(ROWS)],
    "Unix": [int(moment.timestamp()) for moment in MOMENTS],
    "Unix ms": [int(moment.timestamp()) * 1000 for moment in MOMENTS],
    "clock": [f"{8 + row // 10}:{row % 10 * 6:02}" for row in range(ROWS)],
    "months": [f"{datetime(2019 + row // 12, row % 12 + 1, 1):%b-%y}" for row in range(ROWS)],
    "month/year": [f"{row % 12 + 1}/{2019 + row // 12}" for row in range(ROWS)],
    "quarters": [f"Q{row % 4 + 1} {2001 + row // 4}" for row in range(ROWS)],
    "weeks": [f"{2021 + row // 50}-W{row % 50 + 1:02}" for row in range(ROWS)],
    "years": [1950 + row for row in range(ROWS)],
}


def dated(order=SHUFFLED, **dates):
    return reordered(dates | noise(np.random.default_rng(1), len(order)), order)


def ranks(table):
    return table.times.argsort().argsort().tolist()


@pytest.mark.parametrize("order", [np.arange(ROWS)[::-1], SHUFFLED], ids=["reversed", "shuffled"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_dates_in_any_spelling_order_the_rows(read, spelling, order):
    table = read(dated(order, wann=SPELLINGS[spelling]))
    assert (table.info.time, list(table.info.dropped)) == ("wann", ["wann"])
    assert ranks(table) == order.tolist()


def test_a_date_and_a_time_in_separate_columns(read):
    days = [f"2024-03-{10 + row // 20}" for row in range(ROWS)]
    table = read(dated(on=days, at=[f"{row % 20}:15" for row in range(ROWS)]))
    assert (table.info.time, ranks(table)) == ("on", SHUFFLED.tolist())


def test_year_month_and_day_in_separate_columns(read):
    parts = {part: [getattr(m, part) for m in MOMENTS] for part in ("year", "month", "day")}
    table = read(dated(**parts))
    assert (table.info.time, ranks(table)) == ("year", SHUFFLED.tolist())


def test_a_clock_that_runs_past_midnight(read):
    clock = [f"{(20 + row) % 24}:00" for row in range(12)]
    assert ranks(read(dated(np.arange(12), at=clock))) == list(range(12))


def test_day_or_month_first_is_asked_only_if_nothing_settles_it(read, answers):
    dates = [f"{row % 12 + 1:02}/{row // 12 + 1:02}/2024" for row in range(ROWS)]
    assert ranks(read(dated(np.arange(ROWS), on=dates))) == list(range(ROWS))
    tables = answers(dated(on=dates))
    assert ranks(tables["date_order=dmy"]) == SHUFFLED.tolist() != ranks(tables["date_order=mdy"])
    monthly = [f"01/{row % 12 + 1:02}/{2015 + row // 12}" for row in range(ROWS)]
    assert ranks(read(dated(on=monthly))) == SHUFFLED.tolist()


def test_several_dates_are_asked_about_only_if_they_disagree(read, answers):
    days = np.array(SPELLINGS["%Y-%m-%d"])
    assert read(dated(sent=days, paid=SPELLINGS["%d %b %Y"])).info.time == "sent"
    assert read(dated(birth_date=days[SHUFFLED], seen=days)).info.time == "seen"
    tables = answers(dated(sent=days, paid=days[SHUFFLED]))
    assert [table.info.time for table in tables.values()] == ["sent", "paid", None]


def test_numbers_that_may_be_dates_are_asked_about(answers):
    tables = answers(dated(pay=np.random.default_rng(0).integers(41_000, 47_000, ROWS)))
    assert tables["time=pay"].info.time == "pay"
    assert tables["keep=[pay]"].info.dropped == {}


@pytest.mark.parametrize("name", ["t", "day", "时间", "Time (s)"])
@pytest.mark.parametrize("shuffle", [False, True])
def test_a_numeric_time_of_a_series(read, name, shuffle):
    random = np.random.default_rng(0)
    columns = {name: random.uniform(0.5, 2, ROWS).cumsum().round(2)} | random_walks(random, ROWS)
    info = read(reordered(columns, SHUFFLED) if shuffle else columns).info
    assert (info.time, info.dropped) == (name, {name: "time"})


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("time_min", np.linspace(5, 60, ROWS).round(1)),
        ("time", np.random.default_rng(0).uniform(5, 60, ROWS).round(1)),
        ("year", 1970 + np.arange(ROWS) // 5),
        ("salary", np.random.default_rng(0).integers(400, 480, ROWS) * 100),
        ("income", np.random.default_rng(0).integers(20_000, 90_000, ROWS)),
    ],
)
def test_durations_model_years_and_sums_of_money_are_inputs(read, name, values):
    table = read(inserted(noise(np.random.default_rng(1), ROWS), 1, name, values))
    assert (table.times, table.info.dropped) == (None, {})


def test_no_time_from_a_constant_date_or_when_turned_off(read):
    constant = read(dated(on=["2024-01-05"] * ROWS))
    turned_off = read(dated(on=SPELLINGS["%Y-%m-%d"]), time="none")
    for table in constant, turned_off:
        assert (table.times, table.info.time, table.info.dropped) == (None, None, {"on": "date"})


def test_cells_that_are_not_dates_are_never_passed_over(read):
    dates = ["", "31/02/2024", *SPELLINGS["%d/%m/%Y"][2:]]
    table = read(dated(np.arange(ROWS), on=dates))
    assert np.flatnonzero(np.isnan(table.times)).tolist() == [0, 1]
    assert table.info.notes[-1].fields == {"column": "on", "line": 3, "value": dates[1], "count": 1}
    with pytest.raises(InputError, match=r"cannot be read as a date.*time=none"):
        read(dated(on=[f"{row % 28 + 1} stycznia 2024" for row in range(ROWS)]))


@pytest.mark.parametrize("pattern", ["%Y-%j", "%d%m%Y"])
def test_an_unknown_spelling_under_the_name_date_is_asked_about(answers, pattern):
    tables = answers(dated(date=[moment.strftime(pattern) for moment in MOMENTS]))
    assert tables["time=none"].info.dropped == {"date": "date"}


@pytest.mark.parametrize("step", [0.02, 5])
def test_equal_steps_along_a_series_are_asked_about(answers, step):
    columns = {"кадр": np.arange(ROWS) * step} | random_walks(np.random.default_rng(0), ROWS)
    assert ranks(answers(reordered(columns, SHUFFLED))["time=кадр"]) == SHUFFLED.tolist()


def test_postal_codes_are_not_taken_for_dates(answers):
    codes = np.resize([44101, 44102, 44105, 44110, 44120, 44130, 44135], ROWS)
    assert answers(dated(plz=codes))["keep=[plz]"].times is None
