import json

import pytest

from claimlight.errors import InputError
from claimlight.inputs import NewPost
from claimlight_app.documents import read_documents
from claimlight_app.rows import read_rows

ROWS = [{"id": 1234567890123456789, "text": "Café prices rose"}, {"id": "b", "text": "Two’s up"}]
LINES = [json.dumps(row, ensure_ascii=False) for row in ROWS]


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "rows").write_bytes(content)
        return read_rows(tmp_path / "rows", NewPost)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(LINES).encode(),
        "\r\n\r\n".join(LINES).encode("utf-8-sig"),
        "\r".join(LINES).encode("utf-16"),
        "\n".join(LINES).encode("cp1252"),
        json.dumps(ROWS, indent=2).encode(),
    ],
)
def test_rows_read_alike_however_they_were_saved(read, content):
    assert [{"id": row.id, "text": row.record.text} for row in read(content)] == ROWS


def test_a_line_separator_inside_a_post_ends_no_row(read):
    assert len(read('{"text": "a\u2028b"}\n{"text": "c"}'.encode())) == 2


def test_a_bad_row_names_its_line_and_costs_the_others_nothing(read):
    rows = read(b'{"text": "a"}\n\n{"text":\n{"id": "x"}\n[]\n{"text": "b"}')
    assert [(row.id, bool(row.error)) for row in rows] == [
        ("1", False),
        ("3", True),
        ("x", True),
        ("5", True),
        ("6", False),
    ]
    assert rows[1].place.endswith("line 3")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "is empty"),
        (b"id,text\n1,a", "not JSON Lines"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        ('{"text": "é"}\n'.encode() + b'{"text": "\xff"}', "line 2, is not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_folder_gives_its_notes_and_pages_and_names_what_it_cannot_read(tmp_path):
    (tmp_path / "a.md").write_text("# Tram notes\nIt opened in May.")
    (tmp_path / "b.html").write_text(
        "<title>Fares</title><nav>Menu</nav><p>Fares <b>rose</b>\n in June.<p>Buses are free."
        "<script>track()</script>"
    )
    (tmp_path / "c.xyz").write_text("?")
    (tmp_path / ".hidden.txt").write_text("Not this")
    note, page, unknown = read_documents([tmp_path])
    assert (note.record.title, note.record.text) == ("Tram notes", "It opened in May.")
    assert (page.record.title, page.record.text) == (
        "Fares",
        "Fares rose in June.\n\nBuses are free.",
    )
    assert "c.xyz" in unknown.error
