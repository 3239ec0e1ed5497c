import pytest

from claimlight_worker.weigh.excerpt import excerpt
from claimlight_worker.weigh.quantities import quantities, restatements


@pytest.mark.parametrize(
    ("claimed", "found", "met"),
    [
        ("nearly 40%", "38.7 per cent", True),
        ("nearly 40%", "44%", False),
        ("more than £500,000", "£0.6m", True),
        ("more than 500", "480", False),
        ("more than 500", "up to 900", False),
        ("3,000", "2,987", True),
        ("20", "21", False),
        ("$5 million", "£5 million", False),
        ("2019", "2020", False),
        ("more than 500", "nearly 500", False),
        ("more than 500", "500", False),
        ("at least 500", "500", True),
        ("more than 500", "about 700", True),
        ("less than 50%", "just over 50%", False),
        ("nearly 50 million dollars", "$48 million", True),
        ("1500 jobs", "1,500 jobs", True),
        ("more than 2000", "fewer than 2,000", False),
        ("more than 1,500", "nearly 1500", False),
        ("just over 50%", "46%", False),
        ("just under 50%", "just over 50%", False),
        ("less than 50%", "just under 50%", True),
        ("over 500", "more than 500", True),
        ("20 pounds", "£20", False),
    ],
)
def test_a_figure_is_met_within_its_own_rounding(claimed, found, met):
    assert quantities(claimed)[0].is_met_by(quantities(found)[0]) is met


def test_a_restated_figure_is_quoted_as_the_source_wrote_it():
    source = "Turnout was 38.7% on the day."
    rewrites = restatements("Turnout was nearly 40%", source)
    read = excerpt(source, [(0, len(source))], heading="Results", rewrites=rewrites)
    assert read.text == "Results: Turnout was nearly 40% on the day."
    start = read.text.index("nearly")
    assert source[slice(*read.locate(start, start + 6))] == "38.7%"
    assert read.locate(0, 7) is None


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("It is banned for children under 16", "It is banned for children under 6"),
        ("It costs that much over 10 years", "It costs that much across 25 years"),
        ("Fewer than 200 came to the rally", "Police arrested 90 who came to the rally"),
        ("Those earning more than $30,000 pay", "Those earning $80,000 or more pay"),
        ("The flood killed more than 500", "The flood did not kill 1,200"),
        ("Output grew by more than 1%", "Output grew by −2%"),
        ("Homes above $500,000 are taxed", "Homes above $900,000 are taxed"),
    ],
)
def test_a_limit_a_part_or_a_denied_figure_is_not_restated(claim, source):
    assert restatements(claim, source) == []
