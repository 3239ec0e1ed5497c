"""The real `claimlight serve`, with real workers and models, on a loopback port."""

import os
import re
from contextlib import closing

import httpx

from claimlight.settings import Settings
from claimlight.storage import tokens
from claimlight.storage.database import Database
from claimlight.storage.tokens import Purpose, Role
from claimlight_app import Claimlight
from claimlight_app.documents import read_documents
from support.programs import LIBRARY, Background, eventually, free_port


class Served:
    def __init__(self, home, **settings):
        self.home, self.port = home, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = Settings(home=home, sources="library", **settings)
        given = {"home": home, "sources": "library", **settings}
        self.environment = os.environ | {
            f"CLAIMLIGHT_{k.upper()}": str(v) for k, v in given.items()
        }
        with Claimlight(self.settings) as claimlight:
            claimlight.add(row.record for row in read_documents([LIBRARY]))
        self.token = self._issue(Purpose.API)
        self.server = None

    def start(self):
        arguments = ["serve", "--demo", "--port", str(self.port)]
        self.server = Background(arguments, self.environment, self.home / "serve.log", "Ctrl+C")

    def stop(self):
        return self.server.stop()

    def printed_link(self):
        return re.search(r"http\S+/signin/\S+", self.server.output()).group()

    def signin_link(self):
        """A fresh link for the user that `token` belongs to."""
        return f"{self.url}/signin/{self._issue(Purpose.SIGN_IN)}"

    def api(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = httpx.request(method, f"{self.url}/api/v1{path}", headers=headers, **options)
        return reply.raise_for_status().json()

    def send(self, *texts, **fields):
        posts = [{"text": text, **fields} for text in texts]
        return [post["id"] for post in self.api("POST", "/posts", json={"posts": posts})["posts"]]

    def finished(self, ids):
        def probe():
            posts = self.api("GET", "/posts", params={"ids": ",".join(ids)})["posts"]
            return all(post["state"] in ("done", "failed") for post in posts) and posts

        return eventually(probe)

    def _issue(self, purpose):
        with closing(Database(self.settings)) as database, database.write() as session:
            return tokens.issue(session, tokens.identity(session, "owner", Role.ADMIN), purpose)
