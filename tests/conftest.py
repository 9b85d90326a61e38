import pytest
from hypothesis import settings
from samples import themed_sentences

import lexloom

# Seeded, and with no deadline, since a first call may compile.
settings.register_profile("lexloom", derandomize=True, deadline=None, database=None)
settings.load_profile("lexloom")


@pytest.fixture(scope="session")
def sentences():
    return themed_sentences()


@pytest.fixture(scope="session")
def corpus_file(sentences, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_text("".join(" ".join(sentence).capitalize() + ".\n" for sentence in sentences))
    return path


@pytest.fixture(scope="session")
def model(corpus_file):
    return lexloom.train(corpus_file, vector_size=13, epochs=5, workers=2)


@pytest.fixture(scope="session")
def model_file(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.lexloom"
    model.save(path)
    return path
