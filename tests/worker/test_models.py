import numpy as np
import pytest
import torch
from transformers import AutoModelForSequenceClassification

from claimlight.errors import ModelError
from claimlight.settings import Settings
from claimlight_worker.models import hub
from claimlight_worker.models.batches import by_length
from claimlight_worker.models.embedder import Embedder
from claimlight_worker.models.nli import Nli


def test_batches_hold_every_text_once_and_stay_in_budget():
    lengths = [5, 300, 7, 290, 40, 6]
    batches = list(by_length(lengths, 320))
    assert sorted(index for batch in batches for index in batch) == list(range(6))
    assert all(len(batch) * max(lengths[i] for i in batch) <= 320 for batch in batches)


def test_skipping_unused_positions_changes_no_logit():
    settings = Settings(precision="float32", device="cpu")
    nli = Nli(settings, None)
    _, stock = hub.load(settings, "nli_model", AutoModelForSequenceClassification)
    for repeats in (1, 30, 60):
        pair = ("The tram opened in May. " * repeats, "The tram has not opened.")
        with torch.no_grad():
            expected = stock(**nli.tokenizer(*pair, return_tensors="pt")).logits[:, nli.columns]
        np.testing.assert_allclose(nli.logits([pair]), expected, atol=1e-3)


def test_the_shipped_adapter_fits_the_default_model(models):
    assert models.nli.adapted


def test_a_folder_without_a_model_is_named_with_its_setting(tmp_path):
    with pytest.raises(ModelError, match="CLAIMLIGHT_EMBEDDING_MODEL") as raised:
        Embedder(Settings(embedding_model=str(tmp_path)))
    assert str(tmp_path) in str(raised.value)


def test_a_model_without_nli_labels_is_refused():
    with pytest.raises(ModelError, match="not an NLI model"):
        Nli(Settings(nli_model=Settings().rerank_model), None)
