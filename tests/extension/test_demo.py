import pytest
from playwright.sync_api import expect

from claimlight_server import demo
from extension.reader import BADGE, card, settled, underlines

VERDICTS = {
    "closed the town library": "refuted",
    "harbour bridge cost": "supported",
    "unsafe levels of lead": "conflicting",
    "secretly sold": "unverified",
}


@pytest.fixture
def feed(reader, served):
    return reader.open(f"{served.url}/demo")


def test_each_verdict_is_underlined_on_the_words_of_its_claim(feed):
    for words, verdict in VERDICTS.items():
        settled(feed.locator("article", has_text=words), verdict)
        assert [style for text, style in underlines(feed).items() if words in text] == [verdict]
    expect(feed.locator(BADGE)).to_have_count(len(demo.posts()))


def test_chatter_and_other_languages_get_no_underline_and_say_why(feed):
    walk = settled(feed.locator("article", has_text="Lovely morning"), "quiet")
    expect(walk).to_contain_text("Nothing flagged")
    market = settled(feed.locator("article", has_text="El mercado"), "skipped")
    expect(market).to_contain_text("language not supported")
    assert not any("morning" in text or "mercado" in text for text in underlines(feed))


def test_the_card_shows_the_servers_verdict_passages_and_doubts(feed, served):
    settled(feed.locator("article", has_text="unsafe levels of lead"), "conflicting").click()
    report = card(feed).get_by_role("link", name="Open the full report").get_attribute("href")
    [post] = served.finished([report.rsplit("/", 1)[1]])
    check = post["claims"][0]["check"]

    expect(card(feed).get_by_role("heading", level=2)).to_have_text(check["headline"])
    expect(card(feed)).to_contain_text("Fiction")
    expect(card(feed).get_by_role("list", name="Probabilities").locator("li")).to_have_count(3)
    for side in ("supports", "contradicts"):
        first = next(each for each in check["evidence"] if each["correlation"].endswith(side))
        passage = card(feed).locator(f'.passage[data-side="{side}"]').first
        expect(passage).to_contain_text(first["publisher"])
        expect(passage).to_contain_text(first["date"])
        expect(passage.locator("blockquote")).to_have_text(first["text"])
    assert check["doubts"]
    for words in [check["explanation"], *(doubt["text"] for doubt in check["doubts"])]:
        expect(card(feed).get_by_text(words)).to_be_visible()


def test_pointing_at_a_span_lights_its_partner(feed):
    settled(feed.locator("article", has_text="closed the town library"), "refuted").click()
    expect(card(feed).locator("mark.lit")).to_have_count(0)
    card(feed).locator(".claim mark").first.hover()
    expect(card(feed).locator(".passage mark.lit").first).to_be_visible()


def test_badges_follow_the_page_into_the_dark(feed):
    badge = settled(feed.locator("article", has_text="Lovely morning"), "quiet")
    expect(badge).to_have_css("color-scheme", "light")
    feed.emulate_media(color_scheme="dark")
    expect(badge).to_have_css("color-scheme", "dark")
