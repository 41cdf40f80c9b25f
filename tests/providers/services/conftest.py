import pytest
from PIL import Image

from tests.support.services import KEY, KEY_VARIABLE
from tests.support.vendors import FAKES


@pytest.fixture
def start(monkeypatch):
    """Starts the fake of a service."""
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    monkeypatch.setattr("omniio_langgraph.providers.services.transport.FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr("omniio_langgraph.providers.services.remote.FIRST_POLL_SECONDS", 0.01)
    started = []

    def start(name):
        started.append(FAKES[name]())
        return started[-1]

    yield start
    for fake in started:
        fake.close()


@pytest.fixture
def served(make_omni):
    """A graph on which these fakes, in this order, serve every skill that they can."""

    def served(*fakes, **config):
        services = {fake.name: fake.settings for fake in fakes}
        return make_omni(config={"services": services, "providers": {"all": list(services)}} | config)

    return served


@pytest.fixture
def photo(tmp_path):
    """A red subject on white, 4:3."""
    picture = Image.new("RGB", (400, 300), "white")
    picture.paste((200, 20, 20), (150, 80, 250, 220))
    picture.save(path := tmp_path / "kite.jpg")
    return path
