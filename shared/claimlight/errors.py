"""Errors whose message is meant for the person who will read it."""


class ClaimlightError(Exception):
    """Something that a user or an operator can put right."""


class InputError(ClaimlightError):
    """A file, argument or request that cannot be used."""


class NotFoundError(ClaimlightError):
    """A record that does not exist, or that this user may not know about."""


class ConflictError(ClaimlightError):
    """A change to something that has changed since it was read."""


class ModelError(ClaimlightError):
    """A model that cannot be fetched or loaded."""


class SourceError(ClaimlightError):
    """An evidence source that could not be searched. Never the same as finding nothing."""
