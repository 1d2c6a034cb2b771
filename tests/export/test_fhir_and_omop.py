"""The exports of real histories, held to the standards' own rules."""

import csv
import json
import os
import re
from pathlib import Path

import duckdb
import pytest
import spacy
from batch_helpers import as_csv, csv_rows, records, write
from chart_splits import invented_charts
from fhir.resources.R4B.bundle import Bundle
from helpers import ROOT, ruler_host
from patient_charts import patients_of
from typer.testing import CliRunner

from spacy_temporal.batch import results
from spacy_temporal.cli import app
from spacy_temporal.history import Event
from spacy_temporal.history.coding import coded

OMOP = Path(os.environ.get("TEMPORAL_CORPORA", ROOT.parent / "shared/corpora"), "omop")
HEADER = ["person_id", "note_id", "note_date", "note_text"]
NOTES = [
    HEADER,
    [1, 10, "2023-05-02", "Asthma since 2015. Has gout. No fever. Started Augmentin today."],
    [
        1,
        11,
        "2023-05-20",
        "She developed a rash on 9 May 2023. Augmentin was stopped on 10 May 2023.",
    ],
    [2, 12, "2023-05-20", "She developed a rash on 9 May 2021. Started amoxicillin on 3 May 2023."],
]
# The required bindings of R4, which the library does not check.
STATUSES = {
    "MedicationStatement": "active completed entered-in-error intended stopped on-hold unknown",
    "MedicationRequest": "active on-hold cancelled completed stopped draft unknown",
    "ServiceRequest": "draft active on-hold revoked completed unknown",
    "Procedure": "preparation in-progress not-done on-hold stopped completed unknown",
    "Encounter": "planned arrived triaged in-progress onleave finished cancelled unknown",
    "FamilyMemberHistory": "partial completed health-unknown",
    "DocumentReference": "current superseded",
}


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_temporal_clinical")


def history(*arguments):
    return CliRunner().invoke(app, ["history", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(autouse=True)
def _in_a_folder(nlp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(results, "load_pipeline", lambda *arguments, **options: nlp)
    write("notes.csv", as_csv(NOTES))


@pytest.fixture(scope="module")
def charts(tmp_path_factory):
    """The stored histories of some of the project's charts."""
    folder = tmp_path_factory.mktemp("charts")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        rows = [[c.name, c.name, c.day, c.text] for c in invented_charts("dev")[::3]]
        for patient in list(patients_of("dev"))[::4]:
            name = patient.chart.name
            rows += [[name, f"{name}-{note.id}", note.day, note.text] for note in patient.notes]
    history(
        write(folder / "a.csv", as_csv([HEADER, *rows])),
        "--with-text",
        "--output",
        folder / "a.json",
    )
    return folder / "a.json"


def test_every_bundle_is_valid_and_keeps_the_invariants(charts):
    seen = set()
    for bundle in records(history(charts, "--format", "fhir").stdout):
        Bundle.model_validate(bundle)
        urls = [entry["fullUrl"] for entry in bundle["entry"]]
        assert set(re.findall(r'"reference": "(.*?)"', json.dumps(bundle))) <= set(urls)
        assert len(set(urls)) == len(urls)
        for resource in (entry["resource"] for entry in bundle["entry"]):
            seen.add(kind := resource["resourceType"])
            assert resource["meta"]["security"][0]["code"] == "AIAST"
            assert kind not in STATUSES or resource["status"] in STATUSES[kind].split()
            if kind not in ("Patient", "DocumentReference"):
                assert json.dumps(resource).count("urn:uuid:") > 1
            if any(key.startswith("abatement") for key in resource):
                assert resource["clinicalStatus"]["coding"][0]["code"] == "resolved"
        for start, end in re.findall(r'"start": "([\d-]+)", "end": "([\d-]+)"', json.dumps(bundle)):
            assert start == end or start[: len(end)] < end[: len(start)]
    assert seen == {*STATUSES, "Patient", "Condition", "AllergyIntolerance"}


def test_fhir_dates_keep_their_precision_and_ids_outlast_a_new_note():
    def resources(name):
        first = records(history(name, "--format", "fhir").stdout)[0]
        found = (entry["resource"] for entry in first["entry"])
        return {r.get("code", r.get("medicationCodeableConcept", {})).get("text"): r for r in found}

    whole, early = resources("notes.csv"), resources(write("early.csv", as_csv(NOTES[:2])))
    assert (whole["asthma"]["onsetDateTime"], whole["asthma"]["id"]) == (
        "2015",
        early["asthma"]["id"],
    )
    assert whole["asthma"]["code"]["coding"][0]["code"] == "J45.909"
    assert not any(key.startswith("onset") for key in whole["gout"])
    assert "fever" not in whole
    [drug] = (each for each in whole.values() if each["resourceType"] == "MedicationStatement")
    assert (drug["status"], drug["effectivePeriod"]) == (
        "stopped",
        {"start": "2023-05-02", "end": "2023-05-10"},
    )


@pytest.mark.skipif(not OMOP.is_dir(), reason="The OMOP schema is not in $TEMPORAL_CORPORA")
def test_the_omop_files_load_into_the_schema_and_fit_its_lengths(charts):
    assert history(charts, "--format", "omop", "--output", "cdm").exit_code == 0
    database = duckdb.connect()
    database.execute(
        (OMOP / "OMOPCDM_duckdb_5.4_ddl.sql").read_text().replace("@cdmDatabaseSchema.", "")
    )
    with (OMOP / "OMOP_CDMv5.4_Field_Level.csv").open(encoding="utf-8-sig") as file:
        types = {
            (r["cdmTableName"].lower(), r["cdmFieldName"].strip('"')): r["cdmDatatype"]
            for r in csv.DictReader(file)
        }
    for table in ("note_nlp", "condition_occurrence", "drug_exposure", "procedure_occurrence"):
        database.execute(f"copy {table} from 'cdm/{table}.csv' (header, escape '\"')")
        rows = csv_rows(f"cdm/{table}.csv")
        assert list(rows[0]) == [name for name, *_ in database.sql(f"describe {table}").fetchall()]
        assert len({row[f"{table}_id"] for row in rows}) == len(rows) > 20
        for column in rows[0]:
            if limit := re.fullmatch(r"varchar\((\d+)\)", types[table, column]):
                assert max(len(row[column]) for row in rows) <= int(limit[1])
    backwards = (
        "select * from drug_exposure where drug_exposure_end_date < drug_exposure_start_date"
    )
    assert database.sql(backwards).fetchall() == []
    people = {row["id"] for row in csv_rows("cdm/source_ids.csv") if row["field"] == "person_id"}
    assert {row["person_id"] for row in csv_rows("cdm/drug_exposure.csv")} <= people


def test_omop_leaves_out_what_has_no_date_and_says_so():
    result = history("notes.csv", "--format", "omop", "--output", "cdm")
    assert "Left out of condition_occurrence for want of a date: 1." in result.stderr
    terms = {row["lexical_variant"]: row for row in csv_rows("cdm/note_nlp.csv")}
    assert [terms[name]["term_exists"] for name in ("gout", "fever")] == ["Y", "N"]
    assert (terms["gout"]["note_id"], terms["gout"]["snippet"]) == ("10", "Has gout.")
    drugs = [
        (r["drug_source_value"], r["drug_type_concept_id"])
        for r in csv_rows("cdm/drug_exposure.csv")
    ]
    assert drugs[:2] == [("amoxicillin", "32858"), ("clavulanic acid", "32858")]


def test_the_documented_queries_find_the_rash():
    history("notes.csv", "--output", "events.parquet")
    history("notes.csv", "--format", "omop", "--output", "cdm")
    queries = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/analysis.md").read_text("utf-8"), re.S)
    assert [[str(row[0]) for row in duckdb.sql(query).fetchall()] for query in queries] == [
        ["1"]
    ] * 2


def test_a_vocabulary_gives_concepts_by_name_synonym_and_icd_code():
    """The ids and codes here are made up."""
    tables = {
        "CONCEPT": [
            "concept_id concept_name domain_id vocabulary_id "
            "concept_class_id standard_concept concept_code",
            "1 Asthma Condition SNOMED Disorder S s1",
            "2 Asthma Condition SNOMED Disorder  retired",
            "3 amoxicillin Drug RxNorm Ingredient S r3",
            "4 clavulanate Drug RxNorm Ingredient S r4",
            '5 "Eruption Condition SNOMED Finding S s5',
            "6 Rash Condition ICD10CM code  R21",
            "7 Podagra Condition SNOMED Disorder S s7",
        ],
        "CONCEPT_SYNONYM": ["concept_id concept_synonym_name", "7 Gout"],
        "CONCEPT_RELATIONSHIP": [
            "concept_id_1 concept_id_2 relationship_id",
            "6 5 Maps~to",
            "6 1 Is~a",
        ],
    }
    for name, lines in tables.items():
        write(f"athena/{name}.csv", "\n".join(lines).replace(" ", "\t").replace("~", " "))
    history("notes.csv", "--vocabulary", "athena", "--output", "events.csv")
    found = {
        row["name"].split()[0]: (row["snomed"] or row["rxnorm"], row["concept_id"])
        for row in csv_rows("events.csv")
    }
    assert [found[name] for name in ("asthma", "gout", "rash", "amoxicillin-clavulanate")] == [
        ("s1", "1"),
        ("s7", "7"),
        ("s5", "5"),
        ("r3; r4", "3; 4"),
    ]
    history("notes.csv", "--vocabulary", "athena", "--format", "omop", "--output", "cdm")
    assert [row["drug_concept_id"] for row in csv_rows("cdm/drug_exposure.csv")] == ["3", "4", "3"]
    assert "has no CONCEPT.csv" in history("notes.csv", "--vocabulary", ".").stderr


@pytest.mark.parametrize(
    ("name", "kind", "titles"),
    [
        ("hypertension (HTN)", "problem", ["Essential (primary) hypertension"]),
        ("left knee pain", "problem", ["Pain in left knee"]),
        ("severe aortic stenosis", "problem", ["Nonrheumatic aortic (valve) stenosis"]),
        ("right breast cancer", "problem", ["Malignant neoplasm of breast"]),
        ("IV Lasix", "medication", ["furosemide"]),
        ("Bactrim", "allergy", ["trimethoprim", "sulfamethoxazole"]),
        ("MS", "problem", []),
        ("odd feeling", "problem", []),
        ("aspirin-zzzumab", "medication", []),
    ],
)
def test_a_name_gets_its_own_code_or_none(name, kind, titles):
    assert [code.display for code in coded(Event("", name, kind, "occurred")).codes] == titles


def test_a_hosts_ids_reach_every_output(monkeypatch):
    host = spacy.blank("en")
    host.add_pipe("entity_ruler").add_patterns(
        [{"label": "PROBLEM", "pattern": "rash", "id": "P7"}]
    )
    host.add_pipe("temporal")
    monkeypatch.setattr(results, "load_pipeline", lambda *arguments, **options: host)
    for command, formats in {"history": ["fhir"], "timeline": []}.items():
        for name in ("json", "csv", "html", *formats):
            assert "P7" in CliRunner().invoke(app, [command, "notes.csv", "--format", name]).stdout
    history("notes.csv", "--format", "omop", "--output", "cdm")
    assert "pattern_id=P7" in csv_rows("cdm/note_nlp.csv")[0]["term_modifiers"]
    linked = ruler_host(PROBLEM=["rash"])("A rash.")
    linked.ents = [spacy.tokens.Span(linked, 1, 2, "PROBLEM", kb_id="C01")]
    [event] = host.get_pipe("temporal")(linked)._.history
    assert ("kb_id", "C01", "host", None) in event.codes
