import json
import os

import pytest

from claimlight.errors import InputError
from claimlight_app.extension import source_folder, write_extension

SERVER = "https://claimlight.example.org"


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_bytes())


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_a_plain_copy_is_whole_unpaired_and_granted_no_site(tmp_path):
    write_extension(tmp_path)
    assert files(tmp_path) > files(source_folder())
    assert read(tmp_path, "config") == {"server": None, "token": None, "sites": []}
    assert read(tmp_path, "manifest") == read(source_folder(), "manifest")
    assert "https://x.com/*" not in read(tmp_path, "manifest")["host_permissions"]


def test_a_rollout_grants_its_server_and_its_sites_alone(tmp_path):
    write_extension(tmp_path, server=SERVER, token="secret", sites=[" X.com", "x.com"])
    assert read(tmp_path, "config") == {"server": SERVER, "token": "secret", "sites": ["x.com"]}
    manifest = read(tmp_path, "manifest")
    added = set(manifest["host_permissions"]) - set(
        read(source_folder(), "manifest")["host_permissions"]
    )
    assert added == {"https://x.com/*", f"{SERVER}/*"}
    assert not added & set(manifest["optional_host_permissions"])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes.")
def test_only_its_owner_can_read_the_token(tmp_path):
    write_extension(tmp_path, server=SERVER, token="secret")
    assert (tmp_path / "config.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Claimlight.Example.org:443/", SERVER),
        ("http://[::1]:8750", "http://[::1]:8750"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_server_is_spelled_as_a_browser_spells_its_origin(tmp_path, given, origin):
    write_extension(tmp_path, server=given)
    assert read(tmp_path, "config")["server"] == origin


def test_rewriting_keeps_a_token_only_for_the_server_that_issued_it(tmp_path):
    write_extension(tmp_path, server=SERVER, token="secret", sites=["bsky.app"])
    write_extension(tmp_path, server=SERVER)
    assert read(tmp_path, "config") == {"server": SERVER, "token": "secret", "sites": ["bsky.app"]}
    write_extension(tmp_path, server="https://other.example")
    assert read(tmp_path, "config")["token"] is None
    assert "https://bsky.app/*" not in read(tmp_path, "manifest")["host_permissions"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"server": "claimlight.example.org"}, "not a server address"),
        ({"server": f"{SERVER}/api"}, "not a server address"),
        ({"server": f"{SERVER}:port"}, "not a server address"),
        ({"server": "https://ada@claimlight.example.org"}, "not a server address"),
        ({"token": "secret"}, "give --server too"),
        ({"server": SERVER, "token": "two words"}, "not a token"),
        ({"sites": ["forum.example"]}, "Choose from: x.com, bsky.app"),
    ],
)
def test_a_bad_argument_writes_nothing(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        write_extension(tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_other_files_are_never_overwritten(tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "Another"}')
    with pytest.raises(InputError, match="holds other files"):
        write_extension(tmp_path)
    with pytest.raises(InputError, match="Cannot use"):
        write_extension(tmp_path / "manifest.json")
    assert read(tmp_path, "manifest") == {"name": "Another"}
