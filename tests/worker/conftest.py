import pytest

from claimlight.records import Passage
from claimlight_worker.engines.encoder import EncoderEngine


@pytest.fixture(scope="session")
def verify(models):
    engine = EncoderEngine(models)

    def verify(claim, *evidence, **options):
        passages = [Passage(text=p) if isinstance(p, str) else Passage(**p) for p in evidence]
        return engine.check(claim, passages, **options)

    return verify
