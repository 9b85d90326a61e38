import pytest

from lexloom.cli import main


@pytest.fixture
def run(capfd):
    def run(*arguments):
        return main(list(map(str, arguments))), *capfd.readouterr()

    return run
