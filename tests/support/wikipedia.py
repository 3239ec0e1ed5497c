"""A loopback stand-in for the MediaWiki API, with invented pages."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

PAGES = {
    "Mount Verrow": "Mount Verrow is an extinct volcano in the north of Ostrava Minor. "
    "It is 2,140 metres high.\n\n== History ==\nThe mountain last erupted 9,000 years ago. "
    "It was first climbed in 1902.\n\n== References ==\nVerrow volcano gazetteer, page 4."
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append((query, self.headers["User-Agent"]))
        status, headers, body = self.server.reply or (200, {}, json.dumps(_answer(query)))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def _answer(query):
    if query.get("list") != "search":
        title = query["titles"]
        return {"query": {"pages": {"1": {"pageid": 1, "title": title, "extract": PAGES[title]}}}}
    combine = any if " OR " in query["srsearch"] else all
    words = query["srsearch"].replace(" OR ", " ").split()
    hits = [
        {"title": title, "snippet": "<span>Verrow</span>", "timestamp": "2026-03-01T10:00:00Z"}
        for title, text in PAGES.items()
        if combine(word in text.lower() for word in words)
    ]
    return {"query": {"search": hits}}


@contextmanager
def wikipedia():
    """Set `reply` to a status, headers and a body to make it fail."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.reply = [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
