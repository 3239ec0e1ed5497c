import re

from playwright.sync_api import expect

from claimlight_app.extension import write_extension
from extension import markup
from extension.reader import BADGE, card, settled, underlines
from support.programs import free_port


def test_one_click_pairs_and_the_pairing_outlasts_the_browser(served, launch):
    reader = launch(served.home / "extension")
    reader.pair(served)
    page = reader.open(f"{served.url}/demo")
    post = page.locator("article", has_text="closed the town library")
    settled(post, "refuted").click()
    assert (
        underlines(page)["Wrenhaven council has closed the town library permanently."] == "refuted"
    )
    expect(card(page).get_by_role("heading", level=2)).to_contain_text("contradicts")
    reader.close()

    reader = launch(served.home / "extension")
    page = reader.open(f"{served.url}/demo")
    settled(page.locator("article", has_text="closed the town library"), "refuted")
    expect(reader.open(served.signin_link()).get_by_text("extension is paired")).to_be_visible()
    switches = reader.settings("popup")
    expect(switches.get_by_role("switch", name="Demo feed")).to_be_checked()
    expect(switches.get_by_role("switch", name="X", exact=True)).not_to_be_checked()
    expect(switches.get_by_role("switch", name="Bluesky")).not_to_be_checked()


def test_an_unexpected_server_is_paired_only_after_confirming(served, launch, tmp_path):
    write_extension(tmp_path / "extension", server=f"http://127.0.0.1:{free_port()}")
    reader = launch(tmp_path / "extension")
    home = reader.open(served.signin_link())
    with reader.context.expect_page() as opened:
        home.get_by_role("button", name="Pair the extension").click()
    expect(opened.value.get_by_text(served.url)).to_be_visible()
    expect(reader.settings("popup").get_by_text("Not paired", exact=True)).to_be_visible()

    opened.value.get_by_role("button", name="Pair").click()
    expect(home.get_by_text("The extension is paired.")).to_be_visible()


def test_a_server_that_is_down_reads_as_an_error_until_one_answers(served, launch, tmp_path):
    nobody = f"http://127.0.0.1:{free_port()}"
    write_extension(tmp_path / "extension", server=nobody, token=served.token, sites=["x.com"])
    reader = launch(tmp_path / "extension")
    page = reader.open(
        "https://x.com/home", markup.page(markup.x_classic("ysolde", 1, markup.SUPPORTED))
    )
    badge = settled(page, "failed")
    expect(badge).to_have_accessible_name(re.compile("Could not check: server is down"))
    badge.click()
    expect(card(page)).to_contain_text(f"{nobody} is not answering")
    expect(card(page).get_by_role("list", name="Probabilities")).to_have_count(0)
    assert underlines(page) == {}

    options = reader.settings("options")
    expect(options.get_by_text("The server is down")).to_be_visible()
    for token, outcome in [("wrong", "refused the token"), (served.token, "Paired.")]:
        options.get_by_label("Server address").fill(served.url)
        options.get_by_label("Token").fill(token)
        options.get_by_role("button", name="Pair").click()
        expect(options.locator("#outcome")).to_contain_text(outcome)
    settled(page, "supported")

    options.get_by_role("button", name="Forget this server").click()
    expect(page.locator(BADGE)).to_contain_text("not paired")
    assert underlines(page) == {}
