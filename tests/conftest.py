import pytest
import spacy
from helpers import overfit, save_toy_encoder, toy_pipeline
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def toy_encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    save_toy_encoder(folder)
    return folder


@pytest.fixture(scope="session")
def toy(toy_encoder):
    return overfit(toy_pipeline(toy_encoder))


@pytest.fixture(scope="session")
def toy_path(toy, tmp_path_factory):
    path = tmp_path_factory.mktemp("toy")
    toy.to_disk(path)
    return path
