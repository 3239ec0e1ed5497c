import pytest
from playwright.sync_api import expect

from extension import markup
from extension.markup import CHATTER, REFUTED, SUPPORTED, bluesky, x_classic, x_new
from extension.reader import BADGE, settled, underlines

QUOTING = {
    "classic X": (
        "https://x.com/home",
        x_classic("fenna", 11, CHATTER, after=markup.x_classic_quote("garrick", REFUTED)),
        {
            "fenna": ("x", "https://x.com/fenna/status/11", CHATTER),
            "garrick": ("x", None, REFUTED),
        },
    ),
    "new X": (
        "https://x.com/hollis",
        x_new("hollis", 12, CHATTER, after=x_new("isaura", 13, REFUTED)),
        {
            "hollis": ("x", "https://x.com/hollis/status/12", CHATTER),
            "isaura": ("x", "https://x.com/isaura/status/13", REFUTED),
        },
    ),
    "Bluesky": (
        "https://bsky.app/",
        bluesky("jarl", "3a", CHATTER, after=markup.bluesky_quote("kesia", "3b", REFUTED)),
        {
            "jarl.example": ("bluesky", "https://bsky.app/profile/jarl.example/post/3a", CHATTER),
            "kesia.example": ("bluesky", "https://bsky.app/profile/kesia.example/post/3b", REFUTED),
        },
    ),
}


@pytest.mark.parametrize(("url", "post", "sent"), QUOTING.values(), ids=QUOTING)
def test_a_quoted_claim_marks_only_its_own_author(reader, received, url, post, sent):
    page = reader.open(url, markup.page(post))
    quoted = list(sent)[1].removesuffix(".example")
    settled(page.locator(f"#{quoted}"), "refuted")
    expect(page.locator(BADGE).first).to_have_attribute("data-state", "quiet")
    assert underlines(page) == {REFUTED: "refuted"}
    for author, record in sent.items():
        assert received(author) == [record]


def test_the_post_that_a_bluesky_thread_is_about_takes_the_pages_address(reader, received):
    url = "https://bsky.app/profile/lorcan.example/post/3c"
    focused = f"""<div data-testid="postThreadItem-by-lorcan.example" id="lorcan">
      <div data-word-wrap="1">{SUPPORTED}</div></div>"""
    page = reader.open(
        url, markup.page(focused, bluesky("maeve", "3d", CHATTER, kind="postThreadItem"))
    )
    settled(page.locator("#lorcan"), "supported")
    settled(page.locator("#maeve"), "quiet")
    assert received("lorcan.example") == [("bluesky", url, SUPPORTED)]


def test_a_show_more_post_is_marked_as_cut_off(reader):
    more = '<button data-testid="tweet-text-show-more-link">Show more</button>'
    page = reader.open(
        "https://x.com/home", markup.page(x_classic("nils", 14, SUPPORTED, after=more))
    )
    expect(settled(page, "supported")).to_contain_text("cut off")


def test_messages_drafts_and_protected_accounts_are_not_sent(reader, received):
    messages = reader.open("https://x.com/messages", markup.page(x_classic("oriel", 15, REFUTED)))
    home = reader.open(
        "https://x.com/home",
        markup.page(
            f'<div data-testid="DMDrawer">{x_classic("oriel", 16, REFUTED)}</div>',
            f"<div contenteditable>{x_classic('oriel', 17, REFUTED)}</div>",
            x_classic("oriel", 18, REFUTED, locked=True),
            x_classic("perrin", 19, SUPPORTED),
        ),
    )
    settled(home.locator("#perrin"), "supported")
    assert (home.locator(BADGE).count(), messages.locator(BADGE).count()) == (1, 0)
    assert received("oriel") == []


def test_screens_that_are_hidden_or_behind_a_dialog_are_not_sent(reader, received):
    page = reader.open(
        "https://x.com/ulla/status/24/photo/1",
        markup.page(
            x_classic("thane", 22, REFUTED),
            f'<div aria-modal="true"><div hidden>{x_classic("thane", 23, REFUTED)}</div>',
            f"{x_classic('ulla', 24, SUPPORTED)}</div>",
        ),
    )
    settled(page.locator("#ulla"), "supported")
    assert received("thane") == []
    page.locator("[aria-modal]").evaluate("(dialog) => dialog.remove()")
    settled(page.locator("#thane"), "refuted")


def test_claims_beyond_the_limit_are_counted_on_the_badge(reader):
    text = " ".join(f"The government cut {n}% of hospital beds in 201{n}." for n in range(2, 7))
    page = reader.open("https://x.com/home", markup.page(x_classic("vesna", 25, text)))
    expect(page.locator(BADGE).get_by_role("button")).to_contain_text("2 not checked")


def test_a_site_sends_nothing_while_it_is_switched_off(reader, received):
    before = reader.open("https://bsky.app/", markup.page(bluesky("quill", "3e", SUPPORTED)))
    settled(before, "supported")
    switch = reader.settings("options").get_by_role("switch", name="Bluesky")
    switch.uncheck()
    try:
        expect(before.locator(BADGE)).to_have_count(0)
        assert underlines(before) == {}
        off = reader.open("https://bsky.app/search", markup.page(bluesky("rhosyn", "3f", REFUTED)))
        # A later post on another site has been all the way to the server and back.
        on = reader.open("https://x.com/home", markup.page(x_classic("sabeth", 20, REFUTED)))
        settled(on, "refuted")
        assert off.locator(BADGE).count() == 0
        assert received("rhosyn.example") == []
    finally:
        switch.check()
    settled(off, "refuted")


def test_the_popup_says_when_a_site_shows_no_posts_that_it_knows(reader):
    popup = reader.settings("popup")
    page = reader.open("https://x.com/home", markup.page(x_classic("tavish", 21, CHATTER)))
    settled(page, "quiet")
    popup.reload()
    expect(popup.locator("#tab")).to_have_text("Reading 1 post here.")

    page.locator("article").evaluate("(article) => article.dataset.testid = 'redesigned'")
    expect(page.locator(BADGE)).to_have_count(0)
    popup.reload()
    expect(popup.locator("#tab")).to_contain_text("No posts found here")
