import json

import numpy as np
import pytest
from scipy.stats import pointbiserialr

from claimlight_worker.evaluation import verdicts
from claimlight_worker.evaluation.explanations import entropy_cct
from claimlight_worker.evaluation.figures import calibration_error, share, table


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    confidence = np.array([0.95, 0.95, 0.5, 0.5])
    right = np.array([True, False, True, False])
    assert calibration_error(confidence, right) == pytest.approx(0.225)


def test_entropy_cct_is_the_point_biserial_correlation():
    changes, mentions = np.array([0.4, 0.1, 0.3, 0.0, 0.05]), np.array([1.0, 0, 1, 0, 1])
    assert entropy_cct(changes, mentions) == pytest.approx(pointbiserialr(mentions, changes)[0])


def test_nothing_measured_is_not_shown_as_a_figure():
    assert "| - | - | 0 |" in table([share("set", "precision", [])])


def test_verdicts_are_scored_against_their_labels_and_plotted(models, tmp_path, monkeypatch):
    monkeypatch.setattr("claimlight_worker.training.verification_sets.EXAMPLES", tmp_path)
    claim = "The Quillon tram opened in May."
    rows = [
        {"claim": claim, "label": label, "evidence": evidence}
        for label, evidence in [
            ("supports", [{"text": "In May the Quillon tram opened.", "label": "supports"}]),
            ("refutes", [{"text": "Quillon opened its tram in May.", "label": "refutes"}]),
            ("nei", []),
            ("nei", []),
        ]
    ]
    (tmp_path / "averitec").mkdir()
    (tmp_path / "averitec/test.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = {
        figure.measure: figure.value for figure in verdicts.evaluate(models, tmp_path, tmp_path)
    }
    assert found["precision of supported/refuted"] == 0.5
    assert found["claims with such a verdict"] == 0.5
    assert found["accuracy of the likeliest label"] == 0.75
    assert (tmp_path / "reliability.png").stat().st_size
