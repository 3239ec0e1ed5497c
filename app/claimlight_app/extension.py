"""Write a copy of the browser extension that is ready to load."""

import base64
import hashlib
import json
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from claimlight.errors import InputError

MANIFEST = "manifest.json"
CONFIG = "config.json"
_DEFAULT_PORTS = {"http": 80, "https": 443}


def source_folder() -> Path:
    """The extension's files: inside the package when installed, else in the checkout."""
    packaged = Path(__file__).parent / "extension_files"
    return packaged if packaged.is_dir() else Path(__file__).resolve().parents[2] / "extension"


def extension_origin() -> str:
    """The origin of the extension's requests, which the browser derives from the manifest's key."""
    digest = hashlib.sha256(base64.b64decode(_source_manifest()["key"])).hexdigest()
    letters = digest[:32].translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop"))
    return f"chrome-extension://{letters}"


def write_extension(
    out: Path, *, server: str | None = None, token: str | None = None, sites: Sequence[str] = ()
) -> None:
    """Write the extension into a new folder, an empty one, or one that holds an earlier copy.

    `server` is where one-click pairing is expected from, and with `token` the copy is already
    paired. `sites` are host names to grant and switch on; the server's own means the demo feed.
    Given `server` alone, an earlier copy for that server keeps its token and sites.

    Raises:
        InputError: for a bad argument, before anything is written.
    """
    manifest = _source_manifest()
    origin = None if server is None else _server_origin(server)
    _require_usable_token(token, origin)
    _require_own_folder(out, manifest["key"])

    earlier = _read_object(out / CONFIG)
    if origin and token is None and not sites and earlier.get("server") == origin:
        token, sites = earlier.get("token"), earlier.get("sites", [])

    hosts = list(dict.fromkeys(_site_host(site) for site in sites))
    _grant(manifest, origin, hosts)

    # The manifest goes first, so that an interrupted copy is recognised by the next attempt.
    files = {MANIFEST: _as_json(manifest)}
    source = source_folder()
    for path in sorted(source.rglob("*")):
        if path.is_file():
            files.setdefault(path.relative_to(source).as_posix(), path.read_bytes())
    files[CONFIG] = _as_json({"server": origin, "token": token, "sites": hosts})

    try:
        for name, content in files.items():
            _replace(out / name, content, private=name == CONFIG and token is not None)
    except OSError as error:
        raise InputError(f"Cannot write the extension to {out}: {error.strerror}.") from error


def _source_manifest() -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((source_folder() / MANIFEST).read_bytes())
    return manifest


def _read_object(path: Path) -> dict[str, Any]:
    """The JSON object in a file; empty if the file is missing or holds something else."""
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}


def _as_json(content: dict[str, Any]) -> bytes:
    return (json.dumps(content, indent=2) + "\n").encode()


def _server_origin(server: str) -> str:
    """The address as a browser spells its origin, since the extension compares the two."""
    refusal = InputError(
        f"{server!r} is not a server address. Give a scheme, a host and perhaps a port, "
        "such as https://claimlight.example.org or http://127.0.0.1:8750."
    )
    try:
        url = urlsplit(server.strip())
        port = url.port
        host = (url.hostname or "").encode("idna").decode()
    except ValueError:
        raise refusal from None
    has_extras = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if url.scheme not in _DEFAULT_PORTS or has_extras or not re.fullmatch(r"[\w.:-]+", host):
        raise refusal
    if ":" in host:
        host = f"[{host}]"
    suffix = "" if port in (None, _DEFAULT_PORTS[url.scheme]) else f":{port}"
    return f"{url.scheme}://{host}{suffix}"


def _site_host(site: str) -> str:
    return re.sub(r":\d+$", "", site.strip().lower())


def _require_usable_token(token: str | None, origin: str | None) -> None:
    if token is None:
        return
    if origin is None:
        raise InputError("A token needs the address of its server: give --server too.")
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError("That is not a token. Make one with `claimlight token create`.")


def _require_own_folder(out: Path, key: str) -> None:
    if out.resolve().is_relative_to(source_folder().resolve()):
        raise InputError(f"{out} is in the extension's source. Choose another folder.")
    try:
        occupied = out.exists() and any(out.iterdir())
    except OSError as error:
        raise InputError(f"Cannot use {out} as a folder: {error.strerror}.") from error
    if occupied and _read_object(out / MANIFEST).get("key") != key:
        raise InputError(f"{out} holds other files. Choose a new or empty folder.")


def _grant(manifest: dict[str, Any], origin: str | None, hosts: Sequence[str]) -> None:
    """Move the server's and the sites' hosts into the permissions given at install."""
    optional: list[str] = manifest["optional_host_permissions"]
    patterns = {urlsplit(pattern).netloc: pattern for pattern in optional if "//*" not in pattern}
    wanted = list(hosts)
    if origin:
        url = urlsplit(origin)
        server_host = _site_host(url.netloc)
        patterns[server_host] = f"{url.scheme}://{server_host}/*"
        wanted.append(server_host)

    for host in wanted:
        if host not in patterns:
            raise InputError(f"Unknown site {host!r}. Choose from: {', '.join(patterns)}.")
        if patterns[host] in optional:
            optional.remove(patterns[host])
        if patterns[host] not in manifest["host_permissions"]:
            manifest["host_permissions"].append(patterns[host])


def _replace(path: Path, content: bytes, *, private: bool) -> None:
    """Swap a file in whole, since a running browser may read it at any moment."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        draft.chmod(0o600 if private else 0o644)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
