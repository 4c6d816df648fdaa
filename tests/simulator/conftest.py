import pytest


@pytest.fixture
def url(service, monkeypatch):
    """The shared service, with its key where the commands look for it."""
    monkeypatch.setenv("CALIBRANT_ADMIN_KEY", service.key)
    return service.url
