"""The two API calls that most server tests begin with."""

TRAM = "The Quillon tram line cost $48 million to build."
WARD = "Quillon General Hospital has closed its maternity ward."


def send(client, text, collection=None, **fields):
    body = {"posts": [{"text": text, **fields}], "collection": collection}
    reply = client.post("/api/v1/posts", json=body)
    assert reply.status_code == 202, reply.text
    return reply.json["posts"][0]


def fetch(client, post):
    return client.get(f"/api/v1/posts?ids={post['id']}").json["posts"][0]
