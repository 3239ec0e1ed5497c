"""Invented posts in the markup of each site, and claims that the test library settles."""

SUPPORTED = "The Quillon tram line cost $48 million to build."
REFUTED = "Quillon General Hospital has shut its maternity ward."
FACT_CHECKED = "Quillon charges cyclists a $200 tax every year."
CHATTER = "Good morning, everyone!"


def page(*posts):
    style = "main { width: 600px } [dir=auto] { white-space: pre-wrap }"
    return f"<!doctype html><style>{style}</style><main>{''.join(posts)}</main>"


def x_classic(author, number, text, *, after="", locked=False):
    lock = '<svg data-testid="icon-lock"></svg>' if locked else ""
    return f"""<article data-testid="tweet" id="{author}">
      <div data-testid="User-Name"><a href="/{author}">@{author}</a>{lock}
        <a href="/{author}/status/{number}"><time datetime="2026-08-01T10:00:00Z">2h</time></a>
      </div>
      <div><div data-testid="tweetText" dir="auto" lang="en">{text}</div>{after}</div>
    </article>"""


def x_classic_quote(author, text):
    return f"""<div role="link" id="{author}">
      <div data-testid="User-Name"><span>@{author}</span></div>
      <div><div data-testid="tweetText" dir="auto" lang="en">{text}</div></div>
    </div>"""


def x_new(author, number, text, *, after=""):
    return f"""<div role="link" data-href="/{author}/status/{number}" id="{author}"><article>
      <div><a href="/{author}"><div dir="auto">{author.title()}</div></a>
        <div dir="auto" lang="en"><span>{text}</span></div></div>
      <div>{after}</div>
    </article></div>"""


def bluesky(author, key, text, *, after="", kind="feedItem"):
    return f"""<div role="link" data-testid="{kind}-by-{author}.example" id="{author}">
      {_bluesky_content(author, key, text)}{after}
    </div>"""


def bluesky_quote(author, key, text):
    return f'<div role="link" id="{author}">{_bluesky_content(author, key, text)}</div>'


def _bluesky_content(author, key, text):
    return f"""<a href="/profile/{author}.example/post/{key}" data-tooltip="1 August">2h</a>
      <div><div dir="auto" data-word-wrap="1">{text}</div></div>"""
