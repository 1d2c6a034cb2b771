PYTHON ?= python3
BIN := .venv/bin
PRODUCT := .venv/product
INSTALLED := .venv/installed
PIP_INSTALL := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt

MEDSPACY := .venv/medspacy
EDSNLP := .venv/edsnlp

# Modules are compiled when first imported, which is far quicker than compiling them all.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo lint test test-hosts

demo: $(PRODUCT)
	@$(BIN)/spacy-temporal history examples/hospital_note.txt

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

test-hosts: $(MEDSPACY)/installed $(EDSNLP)/installed
	OMP_NUM_THREADS=1 $(MEDSPACY)/bin/python -m pytest \
		$(patsubst %,tests/hosts/test_%.py,medspacy negspacy scispacy spacy)
	OMP_NUM_THREADS=1 $(EDSNLP)/bin/python -m pytest \
		tests/hosts/test_edsnlp.py tests/hosts/test_negspacy.py

$(PRODUCT): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Python 3.11 or later is needed. Name one, as in: make PYTHON=python3.11")'
	@echo "Installing into .venv, which takes a few minutes."
	@$(PYTHON) -m venv .venv
	@$(PIP_INSTALL) torch
	@$(PIP_INSTALL) --editable .
	@touch $@

$(INSTALLED): $(PRODUCT)
	$(PIP_INSTALL) --editable '.[dev]'
	@touch $@

# medspaCy holds spaCy at 3.7, so it gets a whole environment.
$(MEDSPACY)/installed: tests/hosts/constraints-medspacy.txt pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --no-compile --constraint $< torch
	$(@D)/bin/python -m pip install --no-compile --constraint $< --editable . \
		hypothesis pytest medspacy negspacy scispacy
	@touch $@

# Every spaCy pipeline imports EDS-NLP where it is installed, so it gets a layer over .venv.
$(EDSNLP)/installed: tests/hosts/constraints-edsnlp.txt $(INSTALLED)
	$(PYTHON) -m venv --without-pip $(@D)
	$(BIN)/python -c 'import site; print(f"import site; site.addsitedir({site.getsitepackages()[0]!r})")' \
		> "$$($(@D)/bin/python -c 'import site; print(site.getsitepackages()[0])')/base.pth"
	$(@D)/bin/python -m pip install --no-compile --constraint constraints.txt --constraint $< \
		edsnlp negspacy
	@touch $@
