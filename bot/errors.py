"""Errors that are shown to the user as an answer, and are not bugs."""


class UserError(Exception):
    """A request that cannot be granted. The message is plain text for the person who made it."""


class StorageError(UserError):
    """The database cannot be used just now. Nothing was changed, and the same request may work later."""
