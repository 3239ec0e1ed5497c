import re

from playwright.sync_api import expect

from extension import markup
from extension.markup import CHATTER, REFUTED, SUPPORTED, x_classic
from extension.reader import BADGE, card, settled, underlines

HOME = "https://x.com/home"
EMOJI = '<img alt="🚋" src="/emoji/tram.svg">'


def reveal(page):
    """Moves the template's post into the feed, as the site's own script would."""
    page.evaluate("""() => {
        const template = document.querySelector("template");
        template.replaceWith(template.content);
    }""")


def test_a_late_post_is_marked_and_its_nodes_are_left_alone(reader):
    text = "<span>The Quillon tram line cost </span><a href='/tags'>$48 million</a> to build."
    late = f"<template>{x_classic('brisa', 2, text)}</template>"
    page = reader.open(HOME, markup.page(x_classic("anselm", 1, CHATTER), late))
    settled(page.locator("#anselm"), "quiet")
    changes = page.evaluate_handle("""() => {
        const changes = [];
        const body = document.querySelector("template").content.querySelector("[lang]");
        new MutationObserver((records) => changes.push(...records)).observe(body, {
            subtree: true, childList: true, characterData: true, attributes: true,
        });
        return changes;
    }""")
    reveal(page)

    settled(page.locator("#brisa"), "supported").click()
    expect(card(page)).to_be_visible()
    assert underlines(page) == {SUPPORTED: "supported"}
    assert changes.evaluate("(changes) => changes.length") == 0


def test_emoji_before_a_claim_do_not_shift_its_underline(reader, received):
    text = f"<span>Wow 😡😡👩‍👩‍👧</span>{EMOJI}{EMOJI}<span>!\n{SUPPORTED} Have a nice day.</span>"
    page = reader.open(HOME, markup.page(x_classic("calla", 3, text)))
    settled(page, "supported")
    assert underlines(page) == {SUPPORTED: "supported"}
    assert "🚋🚋!" in received("calla")[0][2]


def test_an_edited_post_loses_its_old_mark(reader):
    page = reader.open(HOME, markup.page(x_classic("dorran", 4, REFUTED)))
    settled(page, "refuted").click()
    page.get_by_test_id("tweetText").evaluate(
        "(body) => body.firstChild.insertData(body.textContent.indexOf('shut'), 'not ')"
    )
    expect(page.locator(BADGE)).to_have_attribute("data-state", re.compile("supported|quiet"))
    assert "refuted" not in underlines(page).values()
    expect(card(page)).to_have_count(0)


def test_a_post_that_is_drawn_again_has_one_badge_and_one_record(reader, received):
    post = x_classic("elowen", 5, SUPPORTED)
    page = reader.open(HOME, markup.page(post, f"<template>{post}</template>"))
    settled(page, "supported")
    page.locator("article").evaluate("(article) => article.remove()")
    reveal(page)
    settled(page, "supported")
    assert underlines(page) == {SUPPORTED: "supported"}
    assert len(received("elowen")) == 1
