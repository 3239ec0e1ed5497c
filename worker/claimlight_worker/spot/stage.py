"""Stages 1 and 2 together: a post's claims, how worthy each is, and its earlier fact-checks."""

from collections.abc import Callable, Sequence

from claimlight.errors import ModelError
from claimlight.records import Claim, Match, NotChecked, Post, PostState
from claimlight.settings import variable
from claimlight.text import MAX_POST_LENGTH
from claimlight_worker.arrays import Floats
from claimlight_worker.models.catalogue import Models
from claimlight_worker.spot.candidates import candidates, has_words
from claimlight_worker.spot.reasons import reasons
from claimlight_worker.spot.worthiness import WEIGHTS, WorthinessHead, normalised

MOST_CLAIMS = 3

Matcher = Callable[[str, Floats], list[Match]]
"""Earlier fact-checks of a sentence, given its text and its embedding."""


class Spotter:
    def __init__(self, models: Models) -> None:
        self._english, self._embedder = models.english, models.embedder
        self._language = models.language
        self._head = models.trained(WEIGHTS, WorthinessHead)
        if self._head.fingerprint != self._embedder.fingerprint:
            raise ModelError(
                f"The worthiness model was fitted to {self._head.embedder}, not to "
                f"{self._embedder.name}. Unset {variable('embedding_model')}, or fit another with "
                "`claimlight train worthiness`."
            )
        chosen = models.settings.flag_threshold
        self.threshold = self._head.threshold if chosen is None else chosen

    def spot(self, texts: Sequence[str], matcher: Matcher | None = None) -> list[Post]:
        posts = [
            Post(id=None, text=text, state=PostState.DONE, not_checked=self._refusal(text))
            for text in texts
        ]
        places = [
            (post, start, end)
            for post in posts
            if not post.not_checked
            for start, end in candidates(self._english, post.text)
        ]
        sentences = [normalised(post.text[start:end]) for post, start, end in places]
        embeddings = self._embedder.embed(sentences)
        scores = self._head.score(sentences, embeddings)
        for i, (post, start, end) in enumerate(places):
            text, flagged = post.text[start:end], bool(scores[i] >= self.threshold)
            post.claims.append(
                Claim(
                    text=text,
                    start=start,
                    end=end,
                    worthiness=round(float(scores[i]), 4),
                    flagged=flagged,
                    reasons=reasons(sentences[i]) if flagged else [],
                    matches=matcher(text, embeddings[i]) if matcher else [],
                )
            )
        for post in posts:
            if not post.not_checked:
                post.worthiness = max((claim.worthiness for claim in post.claims), default=0)
                kept = _kept(post.claims)
                post.claims_left_out = sum(c.flagged and c not in kept for c in post.claims)
                post.claims = kept
                post.flagged = any(claim.flagged for claim in post.claims)
        return posts

    def _refusal(self, text: str) -> NotChecked | None:
        if len(text) > MAX_POST_LENGTH:
            return NotChecked.TOO_LONG
        if not has_words(text):
            return NotChecked.NO_TEXT
        return None if self._language.is_english(text) else NotChecked.LANGUAGE


def _kept(claims: list[Claim]) -> list[Claim]:
    """Those fact-checked or flagged; failing that the worthiest, for a person to ask about."""

    def fact_checked(claim: Claim) -> bool:
        return any(match.relation == "same" for match in claim.matches)

    ranked = sorted(claims, key=lambda claim: (not fact_checked(claim), -claim.worthiness))
    marked = [claim for claim in ranked if claim.flagged or fact_checked(claim)]
    return sorted(marked[:MOST_CLAIMS] or ranked[:1], key=lambda claim: claim.start)
