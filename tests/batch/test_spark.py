"""On a real local Spark with two workers."""

import os
import shutil
import sys
from datetime import date, datetime
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from batch_helpers import HEADER, ROWS, as_csv, write
from helpers import ROOT

from spacy_temporal.spark import history_table, timeline_table

pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
NOTES = [[f"n{i}", *ROWS[i % 3][1:]] for i in range(90)]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
        settings = {
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.session.timeZone": "America/Los_Angeles",
            "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        }
        with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as session:
            yield session


def test_spark_gives_the_tables_of_one_process_and_loads_the_model_once(spark, run, rules_path):
    model = shutil.copytree(rules_path, Path("model").absolute())
    write("notes.csv", as_csv([HEADER, *NOTES]))
    run("notes.csv", "--output", "events.parquet", "--links", "links.parquet", "--keep", "ward")
    notes = spark.createDataFrame(spark.sparkContext.parallelize(NOTES, 6), HEADER)
    for table in ("events", "links"):
        found = timeline_table(notes, table, keep=["ward"], model=str(model)).collect()
        expected = [row | {"error": None} for row in pq.read_table(f"{table}.parquet").to_pylist()]
        assert [row.asDict() for row in found] == expected != []
        # The second table has to do with the copies that the workers hold.
        shutil.rmtree(model, ignore_errors=True)


def test_spark_gives_the_commands_histories_and_names_the_bad_notes(spark, run, rules_path):
    header, rows = (
        [*HEADER[:3], "mrn"],
        [[*row[:3], f"0{i % 4}"] for i, row in enumerate(NOTES[:24])],
    )
    rows += [["late", "soon", "A fever.", "01"], ["stray", "", "A fever.", ""]]
    write("notes.csv", as_csv([header, *rows]))
    run("notes.csv", "--output", "events.parquet", command="history")
    notes = spark.createDataFrame(spark.sparkContext.parallelize(rows[::-1], 4), header)
    found = [row.asDict() for row in history_table(notes, model=rules_path).collect()]
    found.sort(key=lambda row: row["patient_id"] or "")
    expected = [row | {"error": None} for row in pq.read_table("events.parquet").to_pylist()]
    assert [row for row in found if not row["error"]] == expected != []
    failed = [(row["patient_id"], row["note_ids"]) for row in found if row["error"]]
    assert failed == [(None, "stray"), ("01", "late")]


def test_a_bad_note_gives_a_row_that_says_why(spark, rules_path):
    rows = [
        (1, "25/03/2024", "A fever today.", 1.5),
        (2, None, None, 2.5),
        (3, "03/04/2024", "fever", None),
        (4, None, "a " * 500_001, None),
        (5, None, "Well.", None),
    ]
    notes = spark.createDataFrame(rows, "`a.key` long, date string, text string, score double")
    result = timeline_table(notes, id_column="a.key", keep=["score"], model=rules_path)
    first, *bad = result.collect()
    assert (first.note_id, first.earliest, first.input_score) == (1, date(2024, 3, 25), 1.5)
    assert [(row.note_id, row.event_id) for row in bad] == [(2, None), (3, None), (4, None)]
    for row, cause in zip(bad, ("is empty", "Pass date_order", "limit is 1,000,000"), strict=True):
        assert cause in row.error


def test_the_documented_example_on_the_sessions_clock(spark, rules_path, monkeypatch):
    spark.sql(
        "create temporary view note as select 1 note_id, 2 person_id, 'A fever today.' note_text, "
        "date'2024-03-15' note_date, timestamp'2024-03-15 23:30' note_datetime"
    )
    for function in (history_table, timeline_table):
        monkeypatch.setitem(function.__kwdefaults__, "model", rules_path)
    page = (ROOT / "docs" / "batches.md").read_text("utf-8")
    exec(page.partition("```py\n")[2].partition("```")[0], {"spark": spark})
    assert [row.name for row in spark.table("patient_event").collect()] == ["fever"]
    [row] = spark.table("note_event").collect()
    assert (row.document_time, row.earliest) == (datetime(2024, 3, 15, 23, 30), date(2024, 3, 15))


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ("id int, words string", {}, "Pass text_column"),
        ("text string", {}, "Pass id_column"),
        ("id int, text string", {"table": "steps"}, "is not a table"),
        ("id int, text string", {"date_order": "year"}, "is not a date order"),
        ("id int, text string", {"keep": ["ward"]}, 'no column "ward"'),
    ],
)
def test_a_wrong_call_fails_at_once(spark, columns, options, message):
    with pytest.raises(ValueError, match=message):
        timeline_table(spark.createDataFrame([], columns), **options)
