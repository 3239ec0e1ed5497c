import pytest
from bs4 import BeautifulSoup

from claimlight.storage.tokens import Purpose
from support.calls import WARD


def page(reply):
    return BeautifulSoup(reply.text, "html.parser")


@pytest.fixture
def browser(app, issue):
    client = app.test_client()
    home = client.get(f"/signin/{issue(purpose=Purpose.SIGN_IN)}", follow_redirects=True)
    client.csrf = page(home).select_one("[name=csrf]")["value"]
    return client


@pytest.fixture
def report(browser, work):
    def report(text):
        address = browser.post("/posts", data={"csrf": browser.csrf, "text": text}).location
        work()
        return page(browser.get(address))

    return report


def test_a_stranger_is_sent_to_sign_in_and_sees_no_pairing_code(app):
    reply = app.test_client().get("/", follow_redirects=True)
    assert reply.request.path == "/signin"
    assert not page(reply).select("[data-code]")


def test_a_sign_in_link_works_once(app, issue):
    link = f"/signin/{issue(purpose=Purpose.SIGN_IN)}"
    assert [app.test_client().get(link).status_code for _ in range(2)] == [303, 401]


@pytest.mark.parametrize(("wanted", "sent_to"), [("/posts/a1", "/posts/a1"), ("//a.example", "/")])
def test_a_token_signs_in_and_leads_only_to_this_server(app, issue, wanted, sent_to):
    reply = app.test_client().post(f"/signin?next={wanted}", data={"token": issue()})
    assert reply.location == sent_to


def test_signing_out_ends_the_session(browser):
    browser.post("/signout", data={"csrf": browser.csrf})
    assert browser.get("/").status_code == 303


def test_a_form_from_another_site_is_refused(browser):
    assert browser.post("/posts", data={"text": WARD}).status_code == 403


def test_a_pasted_post_gets_a_report_with_its_spans_marked(report):
    shown = report(WARD)
    assert shown.select_one(".headline").text == "Evidence contradicts this"
    assert shown.select_one(".passages mark").text in shown.select_one(".passages blockquote").text
    assert shown.select_one("a[href='https://hospital.example/ward']")


def test_a_published_fact_check_stands_above_the_verdict(report):
    first = report("Quillon charges cyclists a $200 tax every year!").select_one(".match, .check")
    assert "Rated “False”" in first.text


def test_markup_in_a_post_stays_text(report):
    text = "<script>alert(1)</script> The <b>mayor</b> {{ 7 * 7 }} stole $5 million."
    shown = report(text)
    assert shown.select_one(".post").text == text
    assert not shown.select("main script, .post b")


def test_a_check_can_be_edited_from_its_report(browser, report, work):
    form = report(WARD).select_one("details form")
    fields = {"csrf": browser.csrf, "claim": WARD, "earlier": WARD, "strike": "0"}
    address = browser.post(form["action"], data=fields).location
    work()
    headlines = page(browser.get(address.partition("#")[0])).select(".headline")
    assert [headline["class"][1] for headline in headlines] == ["refuted", "unverified"]
