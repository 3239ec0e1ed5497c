import html
import re

from playwright.sync_api import expect

from claimlight.inputs import NewDocument
from claimlight_app import Claimlight
from extension import markup
from extension.markup import CHATTER, FACT_CHECKED, REFUTED, SUPPORTED, x_classic
from extension.reader import BADGE, card, settled

HOME = "https://x.com/home"


def feed(reader, text):
    return reader.open(HOME, markup.page(x_classic("ulric", 31, text)))


def test_the_card_works_by_keyboard_and_keeps_its_keys_from_the_site(reader):
    reader.context.grant_permissions(["clipboard-read", "clipboard-write"], origin="https://x.com")
    page = feed(reader, SUPPORTED)
    badge = settled(page, "supported")
    page.get_by_role("link", name="2h").focus()
    page.keyboard.press("Tab")
    expect(badge).to_be_focused()
    heard = page.evaluate_handle("""() => {
        const keys = [];
        document.addEventListener("keydown", ({ key }) => keys.push(key));
        return keys;
    }""")
    page.keyboard.press("Enter")
    expect(card(page)).to_be_focused()
    expect(badge).to_have_attribute("aria-expanded", "true")

    copy = card(page).get_by_role("button", name="Copy the trail")
    for _ in range(card(page).locator("a, button, [tabindex]").count()):
        if not copy.evaluate("(button) => button.matches(':focus')"):
            page.keyboard.press("Tab")
    expect(copy).to_be_focused()
    page.keyboard.press("Enter")
    expect(card(page).get_by_role("status")).to_contain_text("Copied")
    trail = page.evaluate("navigator.clipboard.readText()")
    for part in (SUPPORTED, "https://x.com/ulric/status/31", "https://audit.example/tram"):
        assert part in trail

    page.keyboard.press("Escape")
    expect(card(page)).to_have_count(0)
    expect(badge).to_be_focused()
    assert heard.json_value() == []


def test_a_click_on_an_underline_opens_that_claim_while_the_badge_warns_of_the_worst(reader):
    page = feed(reader, f"<span>{SUPPORTED}</span> <span>{REFUTED}</span>")
    expect(settled(page, "refuted")).to_contain_text("1 more claim")
    page.get_by_text(SUPPORTED).click()
    expect(card(page).locator(".claim")).to_have_text(SUPPORTED)
    card(page).get_by_role("button", name="Next claim").click()
    expect(card(page).locator(".claim")).to_have_text(REFUTED)


def test_a_published_fact_check_stands_above_the_verdict(reader):
    page = feed(reader, FACT_CHECKED)
    settled(page, "matched").click()
    expect(card(page).get_by_role("heading").first).to_have_text(
        "Published fact-check of this claim"
    )
    expect(card(page)).to_contain_text("Quillon Checks rated it “False”")


def test_a_post_that_was_not_flagged_is_checked_on_request(reader):
    page = feed(reader, CHATTER)
    settled(page, "quiet").click()
    card(page).get_by_role("button", name="Check this").click()
    settled(page, "unverified")
    expect(card(page).get_by_role("list", name="Probabilities")).to_be_visible()


def test_markup_in_a_post_or_a_passage_stays_text(reader, served):
    claim = "The Marrowby ferry carried <u>9,000</u> passengers in 2025."
    passage = "In 2025 the Marrowby ferry carried <u>9,000</u> passengers, its logbook shows."
    title, publisher = "<img src=x alt=Logbook>", "<u>Marrowby Ferries</u>"
    with Claimlight(served.settings) as claimlight:
        claimlight.add([NewDocument(id="ferry", text=passage, title=title, publisher=publisher)])
    page = feed(reader, html.escape(claim))
    settled(page, re.compile("supported|unverified"))
    page.locator(BADGE).get_by_role("button").click()

    expect(card(page).locator(".claim")).to_have_text(claim)
    for words in (passage, title, publisher):
        expect(card(page).locator(".passage", has_text="logbook shows")).to_contain_text(words)
    assert page.locator("u, img").count() == 0
