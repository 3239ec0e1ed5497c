"""Whether a post is in English, the one language that the models read."""

import unicodedata

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from claimlight.text import HANDLE, LINK
from claimlight_worker.models.english import WORD

# Words that are common in English and rare in other languages written in Latin letters.
_ENGLISH_WORDS = frozenset(
    {"the", "and", "with", "that", "this", "from", "have", "are", "you", "they", "were", "been"}
    | {"would", "what", "which", "their", "your", "not", "than", "it's", "don't", "i'm", "can't"}
)
_ENOUGH_ENGLISH_WORDS = 0.12
# Identifiers misjudge short, name-heavy English, so another language must be this many times
# likelier. Chosen on the English training posts, of which it refuses under 0.5%.
_ODDS_AGAINST_ENGLISH = 50
_FEWEST_WORDS = 3
# Nigerian Pidgin and Scots take a share of the probability of informal English.
_ENGLISH_CODES = ("en", "pcm", "sco")


class LanguageGate:
    def __init__(self) -> None:
        self._identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

    def is_english(self, text: str) -> bool:
        plain = unicodedata.normalize("NFKC", HANDLE.sub(" ", LINK.sub(" ", text)))
        letters = [character for character in plain if character.isalpha()]
        latin = sum(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
        if latin < len(letters) / 2:
            return False
        words = [w for w in WORD.findall(plain.lower().replace("’", "'")) if not w[0].isdigit()]
        if len(words) < _FEWEST_WORDS:
            return True
        if sum(word in _ENGLISH_WORDS for word in words) >= _ENOUGH_ENGLISH_WORDS * len(words):
            return True
        ranked = self._identifier.rank(plain.lower())
        english = sum(probability for code, probability in ranked if code in _ENGLISH_CODES)
        return bool(ranked[0][1] <= english * _ODDS_AGAINST_ENGLISH)
