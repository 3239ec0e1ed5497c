import pytest

from claimlight.errors import SourceError
from claimlight.inputs import NewDocument
from claimlight.settings import Settings
from claimlight.storage import library
from claimlight.storage.library import Shelf
from claimlight_app.documents import read_documents
from claimlight_worker.jobs.indexing import finish_indexing
from claimlight_worker.models.catalogue import Models
from claimlight_worker.models.download import fetch
from claimlight_worker.retrieve.index import fuse
from claimlight_worker.retrieve.passages import split
from claimlight_worker.retrieve.sources.library import LibrarySource
from claimlight_worker.retrieve.sources.wikipedia import WikipediaSource
from support.programs import LIBRARY, free_port

TAX = "Quillon charges cyclists a $200 tax every year."


@pytest.fixture
def pipeline(runner, dispatcher):
    with dispatcher.write() as session:
        for row in read_documents([LIBRARY]):
            library.put(session, Shelf.MAIN, row.record)
    return runner.pipeline


@pytest.fixture
def indexed(pipeline, dispatcher):
    finish_indexing(pipeline, dispatcher)
    return pipeline


@pytest.fixture
def source(models, wikipedia):
    settings = Settings(wikipedia_url=wikipedia.url, contact="desk@news.example")
    return WikipediaSource(settings, models.english)


def test_fusion_prefers_what_both_rankings_like():
    assert next(iter(fuse([[1, 2, 3], [4, 2, 5]]))) == 2


def test_passages_are_slices_that_lose_no_word(models):
    text = " ".join(f"Sentence number {n} says a little about trams." for n in range(90))
    passages = split(models.english, text)
    assert " ".join(passages) == text
    assert len(passages) > 3
    assert max(map(len, passages)) < 1000


def test_the_library_gives_what_is_relevant_and_no_more(indexed):
    check = indexed.check("Building the tram in Quillon cost $48 million")
    assert {passage.document_id for passage in check.evidence} == {"tram-audit", "tram-news"}
    assert indexed.check("Saturn has 146 moons").evidence == []


def test_a_removed_document_is_found_no_more(indexed, dispatcher):
    assert indexed.check("A rooftop hive needs shade").evidence
    with dispatcher.write() as session:
        library.remove(session, Shelf.MAIN, "bees")
    assert not indexed.check("A rooftop hive needs shade").evidence


def test_a_library_that_is_not_indexed_yet_is_not_an_empty_one(pipeline):
    assert pipeline.check("A rooftop hive needs shade").headline.startswith("Could not check")


def test_a_half_indexed_library_gives_what_it_has_and_says_so(indexed, dispatcher):
    with dispatcher.write() as session:
        library.put(session, Shelf.MAIN, NewDocument(text="Hives do best in full sun."))
    check = indexed.check("A rooftop hive needs shade")
    assert check.evidence
    assert check.unreachable == ["part of the library"]


def test_the_same_model_from_a_folder_reads_the_same_library(indexed, dispatcher):
    folder = fetch(Settings(), "embedding_model")
    models = Models(Settings(embedding_model=str(folder)))
    assert LibrarySource(models, dispatcher.database, Shelf.MAIN).search("A hive needs shade")


def test_a_fact_checks_claim_is_not_evidence_for_itself(indexed):
    assert "tax-check" not in {passage.document_id for passage in indexed.check(TAX).evidence}


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        (TAX.upper(), ["same"]),
        (TAX.replace(".", " #truth #wakeup"), ["same"]),
        (TAX.replace("200", "20"), ["related"]),
        (TAX.replace("charges", "never charges"), ["related"]),
        ("The mayor opened a new school.", []),
    ],
)
def test_a_rating_carries_over_only_to_the_same_words(indexed, text, relations):
    assert [match.relation for match in indexed.spot([text])[0].claims[0].matches] == relations


def test_wikipedia_gets_key_words_and_gives_linked_passages(source, wikipedia):
    passages = source.search('@ada "Mount Verrow" -erupted* yesterday! https://a.example/secret')
    assert [query.get("srsearch") for query, _ in wikipedia.requests[:2]] == [
        "mount verrow erupted yesterday",
        "mount OR verrow OR erupted OR yesterday",
    ]
    assert "desk@news.example" in wikipedia.requests[0][1]
    assert {passage.url for passage in passages} == {f"{wikipedia.url}/wiki/Mount_Verrow"}
    assert len(passages) == 2
    assert not any("gazetteer" in passage.text or "==" in passage.text for passage in passages)


@pytest.mark.parametrize(
    "reply",
    [
        (200, {}, '{"error": {"code": "cirrussearch-too-busy-error"}}'),
        (200, {}, "<html>Sign in to the hotel's network</html>"),
        (200, {}, '{"query": {"search": 3}}'),
        (500, {}, ""),
    ],
)
def test_a_wikipedia_failure_is_not_an_empty_result(source, wikipedia, reply):
    wikipedia.reply = reply
    with pytest.raises(SourceError):
        source.search("Mount Verrow")


def test_wikipedia_is_left_alone_when_it_asks_for_a_pause(source, wikipedia):
    wikipedia.reply = 429, {"Retry-After": "30"}, ""
    for _ in range(2):
        with pytest.raises(SourceError, match="pause"):
            source.search("Mount Verrow")
    assert len(wikipedia.requests) == 1


def test_a_claim_is_checked_against_wikipedia_or_says_it_could_not_be(
    runner, wikipedia, models_with
):
    def check(url):
        models = models_with(Settings(sources="wikipedia", wikipedia_url=url))
        pipeline = type(runner.pipeline)(models, runner.dispatcher.database)
        return pipeline.check("Mount Verrow is an extinct volcano.")

    assert check(wikipedia.url).verdict == "supported"
    failed = check(f"http://127.0.0.1:{free_port()}")
    assert failed.headline.startswith("Could not check")
    assert [doubt.kind for doubt in failed.doubts] == ["source_unreachable"]
