"""The package as a whole: its layers, its registered names and its documentation."""

import ast
import re
from collections import Counter
from importlib.metadata import distribution

import networkx as nx
import pytest
from helpers import ROOT
from spacy.util import registry

SOURCE = ROOT / "spacy_temporal"
LAYERS = [
    {"cli", "spark"},
    {"batch"},
    {"export"},
    {"render"},
    {"training"},
    {"corpora"},
    {"evaluation"},
    {"pipeline"},
    {"hosts"},
    {"doc"},
    {"models"},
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
    package = path.relative_to(SOURCE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield [*base, *(node.module or "").split(".")][0]


@pytest.mark.parametrize("layer", sorted(DEPTH))
def test_imports_point_down(layer):
    source = SOURCE / layer
    files = list(source.rglob("*.py")) if source.is_dir() else [source.with_suffix(".py")]
    imported = {name for path in files for name in imports(path)}
    assert {name for name in imported if DEPTH.get(name, len(LAYERS)) < DEPTH[layer]} == set()
    if DEPTH[layer] >= DEPTH["history"]:
        assert imported.isdisjoint({"spacy", "thinc", "torch"})


def test_each_folder_is_a_layer():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} == DEPTH.keys() - {"spark"}


def modules_imported_by(path):
    """The package's own files that it imports as it loads."""
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            target = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                files = [
                    target / f"{name.name}.py",
                    target.with_suffix(".py"),
                    target / "__init__.py",
                ]
                yield next(file for file in files if file.is_file())


def test_there_is_no_import_circle():
    graph = nx.DiGraph((a, b) for a in SOURCE.rglob("*.py") for b in modules_imported_by(a))
    assert len(graph) > 100
    assert list(nx.simple_cycles(graph)) == []


def test_no_two_classes_share_a_name():
    texts = (path.read_text("utf-8") for path in SOURCE.rglob("*.py"))
    names = Counter(name for text in texts for name in re.findall(r"(?m)^class ([A-Z]\w*)", text))
    assert [name for name, count in names.items() if count > 1] == []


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
