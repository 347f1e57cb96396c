"""The error that a user can mend."""


class CorpusprepError(ValueError):
    """Bad input or bad settings. The message names the file and the cause, and needs no traceback."""
