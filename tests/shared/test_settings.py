import pytest

from claimlight.errors import InputError
from claimlight.settings import load_settings


def test_lists_are_written_with_commas(monkeypatch):
    monkeypatch.setenv("CLAIMLIGHT_SOURCES", "wikipedia, library")
    assert load_settings().sources == ("wikipedia", "library")


@pytest.mark.parametrize(
    ("name", "value"), [("SOURCES", "rumour"), ("PORT", "high"), ("VERDICT_THRESHOLD", "0.2")]
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"CLAIMLIGHT_{name}", value)
    with pytest.raises(InputError, match=f"CLAIMLIGHT_{name}"):
        load_settings()
