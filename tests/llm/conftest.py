import pytest

from scripted_model import ScriptedModel


@pytest.fixture(autouse=True)
def no_real_service(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def server():
    with ScriptedModel() as running:
        yield running
