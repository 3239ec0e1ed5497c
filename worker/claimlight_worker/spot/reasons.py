"""Why a flagged sentence can be checked, from signs that a reader can see in it."""

import re

from claimlight_worker.weigh.cues import names
from claimlight_worker.weigh.quantities import quantities

_SIGNS = {
    "It asserts a cause, a cure or a harm": r"caus(?:e|es|ed|ing)|cure[sd]?|prevents?|kill(?:s|ed)?"
    r"|leads? to|linked to|poison\w*",
    "It asserts a change or a comparison": r"doubled|tripled|halved|rose|risen|fell|fallen"
    r"|increased|decreased|dropped|highest|lowest|(?:more|less|fewer|higher|lower) \w+ than|twice",
    "It reports what someone said or found": r"said|says|admitted|confirmed|announced|according to"
    r"|stud(?:y|ies) (?:shows?|found|finds)",
    "It concerns a public body or an official": r"government|council|mayor|minister|president"
    r"|senat\w+|congress|parliament|governor|police|court|election|regulators?",
}


def reasons(sentence: str) -> list[str]:
    found = [why for why, sign in _SIGNS.items() if re.search(rf"(?i)\b(?:{sign})\b", sentence)]
    if any(figure.unit != "year" for figure in quantities(sentence)):
        found.insert(0, "It gives a figure that can be checked")
    if names(sentence):
        found.append("It names a person, place or organisation")
    return found[:3] or ["It reads like the statements of fact that fact-checkers take up"]
