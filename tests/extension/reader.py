"""A person's browser, with the extension loaded."""

from playwright.sync_api import expect

from claimlight_app.extension import extension_origin

# Only keeps a broken test from hanging: real models answer slowly on a busy machine.
PATIENCE_MS = 120_000
BADGE = "[data-claimlight-badge]"
# As strict as the real sites' policies, under which the extension must still work.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; require-trusted-types-for 'script'"
_UNDERLINES = """() => [...CSS.highlights].flatMap(([name, ranges]) =>
    [...ranges].map((range) => [range.toString(), name.replace("claimlight-", "")]))"""


class Reader:
    def __init__(self, playwright, chromium_path, extension, profile):
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium_path,
            viewport={"width": 1280, "height": 900},
            args=[
                f"--disable-extensions-except={extension}",
                f"--load-extension={extension}",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--no-proxy-server",
            ],
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors = []
        self.context.on("weberror", lambda thrown: self.errors.append(thrown.error))
        if not self.context.service_workers:
            self.context.wait_for_event("serviceworker")

    def open(self, url, html=None):
        """Opens a tab. With `html`, that is what the address serves."""
        page = self.context.new_page()
        if html is not None:
            headers = {"Content-Type": "text/html; charset=utf-8"}
            headers["Content-Security-Policy"] = _POLICY
            page.route(url, lambda route: route.fulfill(body=html, headers=headers))
        page.goto(url)
        return page

    def settings(self, name):
        return self.open(f"{extension_origin()}/settings/{name}.html")

    def pair(self, served):
        page = self.open(served.signin_link())
        page.get_by_role("button", name="Pair the extension").click()
        expect(page.get_by_text("The extension is paired.")).to_be_visible()
        return page

    def close(self):
        self.context.close()


def underlines(page):
    """The style of each underline, by its words."""
    return dict(page.evaluate(_UNDERLINES))


def settled(post, state):
    """Waits until the one badge on a post is in this state, and returns its button."""
    expect(post.locator(BADGE)).to_have_attribute("data-state", state)
    return post.locator(BADGE).get_by_role("button")


def card(page):
    return page.get_by_role("dialog", name="Claimlight")
