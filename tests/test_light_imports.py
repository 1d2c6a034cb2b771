"""Having the package installed costs other programs, and the command's help, next to nothing."""

import json
import subprocess
import sys
from importlib.metadata import distribution

from helpers import ROOT
from typer.main import get_command

from spacy_temporal.cli import app


def modules_after(code, *arguments):
    script = f"import json, sys\n{code}\nprint(json.dumps(list(sys.modules)))"
    output = subprocess.check_output(
        [sys.executable, "-c", script, *map(str, arguments)], text=True
    )
    return set(json.loads(output.splitlines()[-1]))


def test_help_imports_neither_spacy_nor_torch():
    [script] = distribution("en_temporal_clinical").entry_points.select(group="console_scripts")
    code = f"""
from {script.module} import {script.attr} as main
for command in [[], *([name] for name in sys.argv[1:])]:
    assert main([*command, "--help"], standalone_mode=False) == 0
"""
    modules = modules_after(code, *get_command(app).commands)
    assert modules.isdisjoint({"spacy", "thinc", "torch", "transformers", "numpy", "pyarrow"})


def test_a_blank_pipeline_imports_only_the_factories_and_a_saved_one_then_loads(toy_path):
    code = """
import spacy
nlp = spacy.blank("en")
nlp.add_pipe("sentencizer")
nlp("A program that has no use for us.")
ours = {name.removeprefix("spacy_temporal") for name in sys.modules if "spacy_temporal" in name}
assert ours == {"", "._registered", ".doc", ".doc.extensions"}, ours
assert spacy.load(sys.argv[1])("She had fever. Then she took aspirin.")._.tlinks
config = spacy.util.load_config(sys.argv[2], overrides={"paths.train": "a", "paths.dev": "b"})
spacy.registry.resolve({key: config.interpolate()[key] for key in ("training", "corpora")})
"""
    modules = modules_after(code, toy_path, ROOT / "configs" / "one_pass.cfg")
    assert "spacy_temporal.training.optimizer" in modules


def test_importing_before_spacy_registers_the_extensions_too():
    # The import of spaCy, and so the registering, comes in the middle of one of our modules.
    code = """
from spacy_temporal import TLink
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab
doc = Doc(Vocab(), words=["fall", "surgery"])
doc._.tlinks = [TLink(doc[:1], doc[1:], "BEFORE")]
assert len(doc._.timeline) == 2 and Language.has_factory("temporal")
"""
    assert modules_after(code).isdisjoint({"transformers", "onnxruntime"})
