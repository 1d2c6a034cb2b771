import pytest
import spacy
from batch_helpers import as_csv, records, write
from helpers import ruler_host
from typer.testing import CliRunner

from spacy_temporal.cli import app
from spacy_temporal.history.site import Site

SITE = """
[headings]
"Kith and kin" = "family"

[synonyms]
furosemide = ["wet tab"]

[[terms]]
name = "tide sickness"
also = ["TDS"]
kind = "problem"
system = "https://example.org/local"
code = "L12"

[ignore]
terms = ["migraine"]
boilerplate = ["Ask us about our stroke and diabetes classes."]
"""
NOTE = (
    "She has TDS and migraine. Takes Lasix 40 mg, and aspirin tds.\n\nKITH AND KIN:\n- asthma\n\n"
    "Ask us about our stroke\nand diabetes classes."
)


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write("site.toml", SITE)


def test_the_command_follows_a_site_file(site):
    rows = [
        ["mrn", "date", "text"],
        [1, "2023-01-02", NOTE],
        [1, "2023-03-04", "Medications: wet tab 40 mg daily."],
    ]
    result = CliRunner().invoke(
        app, ["history", write("a.csv", as_csv(rows)), "--site", site, "--format", "json"]
    )
    events = {event["name"]: event for event in records(result.stdout)[0]["events"]}
    assert events.keys() == {"tide sickness", "furosemide", "aspirin", "asthma"}
    assert events["asthma"]["status"] == "family"
    assert [mention["text"] for mention in events["furosemide"]["mentions"]] == ["Lasix", "wet tab"]
    assert [code["code"] for code in events["tide sickness"]["codes"]] == ["tide sickness", "L12"]


def test_it_is_saved_with_a_host(site, tmp_path):
    host = ruler_host(PROBLEM=["TDS", "asthma"])
    host.add_pipe("temporal", config={"site": site})
    host.to_disk("saved")
    (tmp_path / site).unlink()
    doc = spacy.load("saved")(NOTE)
    assert doc.text == NOTE
    assert {(e.name, e.status) for e in doc._.history} == {
        ("tide sickness", "occurred"),
        ("asthma", "family"),
    }


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"family"', '"kin"', "line 3: A heading must be one of"),
        ('["wet tab"]', '"wet tab"', "line 6: Give a list"),
        ('"problem"', '"illness"', "line 11: A term's kind"),
        ("code =", "cod =", 'line 13: "cod" is not known'),
        ('code = "L12"', "", "line 9: Give a term's system and its code together"),
        ("[ignore]", "[ignored]", 'line 15: "ignored" is not known'),
        ('["migraine"]', '["migraine"', "line 17"),
    ],
)
def test_a_mistake_is_reported_with_its_line(right, wrong, message):
    with pytest.raises(ValueError, match=message):
        Site(SITE.replace(right, wrong), "site.toml")
