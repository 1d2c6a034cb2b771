"""The package as a whole: its layers, its registered names and its documentation."""

import ast
import re
from importlib.metadata import distribution

import pytest
from helpers import ROOT
from spacy.util import registry

LAYERS = [
    {"cli", "spark"},
    {"batch"},
    {"export"},
    {"render"},
    {"training"},
    {"corpora"},
    {"pipeline"},
    {"evaluation"},
    {"models", "doc_text"},
    {"cues"},
    {"history"},
    {"reasoning"},
    {"episodes"},
    {"times"},
    {"text"},
    {"lexicons"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = {
    f"{page.name}-{number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
    if page.name != "hosts.md"  # tests/hosts runs those, each in its host's environment
}


def imports(path):
    """The top-level name of each import: a layer's, or another package's."""
    package = path.relative_to(ROOT / "spacy_temporal").parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield [*base, *(node.module or "").split(".")][0]


@pytest.mark.parametrize("layer", sorted(DEPTH))
def test_imports_point_down(layer):
    source = ROOT / "spacy_temporal" / layer
    files = list(source.rglob("*.py")) if source.is_dir() else [source.with_suffix(".py")]
    imported = {name for path in files for name in imports(path)}
    assert {name for name in imported if DEPTH.get(name, len(LAYERS)) < DEPTH[layer]} == set()
    if DEPTH[layer] >= DEPTH["cues"]:
        assert imported.isdisjoint({"spacy", "thinc", "torch"})


def test_the_documented_functions_are_the_registered_ones():
    api = (ROOT / "docs" / "api.md").read_text("utf-8")
    documented = set(re.findall(r"\| `(\w+)` \| `(spacy-temporal\.\S+)` \|", api))
    registered = {
        (kind, name)
        for kind in registry.get_registry_names()
        for name in getattr(registry, kind).get_all()
        if name.startswith("spacy-temporal.")
    }
    # A program that has not imported a function's module finds it by its entry point alone.
    entry_points = distribution("en_temporal_clinical").entry_points
    declared = {(each.group.split("_")[1], each.name) for each in entry_points if "." in each.name}
    assert documented == registered == declared != set()


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_in_the_docs_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLES[name], {})
