import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimlight.text import storable, web_link, wording


@given(st.text(st.characters()))
def test_storable_text_keeps_its_offsets_and_can_be_encoded(text):
    stored = storable(text + "\x00\ud83d")
    assert len(stored) == len(text) + 2
    assert b"\x00" not in stored.encode()


def test_copies_share_a_wording():
    assert wording("Taxes ROSE by 5%! https://a.example/x") == wording("taxes rose by 5%")


@pytest.mark.parametrize("other", ["It is -5 degrees", "It is 5.5 degrees", "It is not 5 degrees"])
def test_a_changed_sign_number_or_negation_is_another_wording(other):
    assert wording(other) != wording("It is 5 degrees")


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "data:text/html,x", "http://[", "//a", None]
)
def test_only_web_addresses_are_links(url):
    assert web_link(url) is None
