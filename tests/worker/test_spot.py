import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimlight_worker.spot.candidates import candidates
from claimlight_worker.spot.stage import Spotter


@pytest.fixture(scope="module")
def spotter(models):
    return Spotter(models)


@pytest.mark.parametrize(
    ("post", "sentences"),
    [
        ("🚨 BREAKING: Rents rose 9% #housing https://a.example/x?y", ["Rents rose 9%"]),
        ("@ada @bo The mayor resigned.", ["The mayor resigned."]),
        ("@ada lied about floods in #Quillon", ["@ada lied about floods in #Quillon"]),
        ("Taxes are up\nwages are down", ["Taxes are up", "wages are down"]),
        ("Dr. Voss earns $1.5m. Dr. Voss earns $1.5m.", ["Dr. Voss earns $1.5m."]),
        ("9/10 doctors refuse it", ["9/10 doctors refuse it"]),
        ("2/5 The mayor resigned", ["The mayor resigned"]),
        ("RT @ada: RT is state-funded", ["RT is state-funded"]),
        ("#news #Quillon CEO admitted fraud", ["#Quillon CEO admitted fraud"]),
        ("#Quillon The mayor resigned", ["The mayor resigned"]),
        ("The water contains #lead #scandal", ["The water contains #lead"]),
        ("-5 degrees was the record", ["-5 degrees was the record"]),
    ],
)
def test_a_candidate_is_a_sentence_without_its_clutter(models, post, sentences):
    assert [post[start:end] for start, end in candidates(models.english, post)] == sentences


@settings(deadline=None)
@given(st.lists(st.sampled_from([*"ab #@.?\n😡“-1/", "http://x.y/z", "The ", "RT "])).map("".join))
def test_candidates_are_ordered_and_inside_the_text(models, text):
    edges = [edge for place in candidates(models.english, text) for edge in place]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


def test_claims_are_flagged_with_reasons_and_chatter_is_not(spotter):
    texts = [
        "Good morning all! The ministry spent $3 billion on jets that cannot fly.",
        "The new vaccine has killed thousands of children",
        "Had the best pancakes with my sister today",
        "Anyone up for a film tonight?",
    ]
    posts = spotter.spot(texts)
    assert [post.flagged for post in posts] == [True, True, False, False]
    [claim] = posts[0].claims
    assert claim.text == "The ministry spent $3 billion on jets that cannot fly."
    assert "figure" in claim.reasons[0]


def test_a_post_has_at_most_three_claims_and_counts_the_rest(spotter):
    text = " ".join(f"The government cut {n}% of hospital beds in 201{n}." for n in range(2, 8))
    [post] = spotter.spot([text])
    assert (len(post.claims), post.claims_left_out) == (3, 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "no text"),
        ("🔥🔥 https://a.example @ada", "no text"),
        ("Die Regierung hat die Steuern erhöht", "language not supported"),
        ("政府は税金を引き上げた", "language not supported"),
        ("5G causes cancer", None),
        ("VOSS WON QUILLON", None),
    ],
)
def test_only_english_words_get_a_score(spotter, text, reason):
    [post] = spotter.spot([text])
    assert post.not_checked == reason
    assert (post.worthiness is None) == (reason is not None)
