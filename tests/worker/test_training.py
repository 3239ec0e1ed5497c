import json
import random
from contextlib import closing

import numpy as np
import pytest

from claimlight.settings import Settings
from claimlight_worker.models.cache import CachedModels
from claimlight_worker.models.nli import Nli
from claimlight_worker.training import worthiness
from claimlight_worker.training.correlations import adapt
from claimlight_worker.training.verdicts import calibrate
from claimlight_worker.training.verification_sets import HARD_PAIRS, read_split, training_examples
from claimlight_worker.training.worthiness_sets import Labelled, training_posts


def write(path, *rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(json.dumps(row) for row in rows))


def claim(text, *passages):
    evidence = [{"text": passage, "label": "supports"} for passage in passages]
    return {"claim": text, "label": "supports", "evidence": evidence}


def test_no_claim_or_passage_that_is_reported_on_is_learned_from(tmp_path):
    write(tmp_path / "climate_fever/test.jsonl", claim("Seas rose.", "Gauges show it."))
    write(
        tmp_path / "averitec/dev.jsonl",
        claim("SEAS ROSE", "Another passage."),
        claim("Ice melted.", "Gauges show it!", "Glaciers shrank."),
    )
    [kept] = [example for example in training_examples(tmp_path) if example.set == "averitec"]
    assert (kept.claim, [p.text for p in kept.evidence]) == ("Ice melted.", ["Glaciers shrank."])


def test_no_post_that_is_reported_on_is_learned_from(tmp_path):
    write(tmp_path / "ct20_1/test.jsonl", {"text": "@user Rents rose [link]", "label": 1})
    rows = [
        {"text": "@ada rents rose https://a.example", "label": 1},
        {"text": "Hi all", "label": 0},
    ]
    write(tmp_path / "posts.jsonl", *rows)
    assert [post.text for post in training_posts(tmp_path) if post.set == "posts"] == ["Hi all"]


def test_the_worthiness_head_learns_which_sentence_makes_a_post_worthy(models):
    posts = [Labelled("posts", f"Good day all. Taxes rose by {n}%.", 1) for n in range(9)]
    posts += [Labelled("posts", f"Good day all. I love cake number {n}.", 0) for n in range(9)]
    bags = worthiness.sentence_features(models, posts)
    greeting, statement = worthiness.fit(posts, bags).probabilities(bags[0])[:, 1]
    assert greeting < 0.5 < statement


def test_a_trained_adapter_loads_and_reads_as_it_did_in_training(tmp_path):
    settings = Settings(home=tmp_path, precision="float32")
    examples = random.Random(0).sample(read_split(tmp_path, HARD_PAIRS, reporting=False), 10)
    models, path = CachedModels(settings), tmp_path / "adapter.safetensors"
    with closing(models.cache):
        reads = adapt(models, examples, path, 1, both_halves=False)
    assert 0 < len(reads) < len(examples)
    nli, first = Nli(settings, path), reads[0]
    assert nli.adapted
    read = [i for i, pair in enumerate(first.pairs) if pair.on_topic]
    logits = nli.logits([first.pairs[i].texts for i in read])
    np.testing.assert_allclose(logits, first.logits[read], atol=0.05)
    assert calibrate(reads).threshold == pytest.approx(0.8)
