"""The errors that a user can cause and mend."""


class TracerError(ValueError):
    """Bad input. The message names the file, the place and the cause; the command exits with 2."""


class UnsolvableError(TracerError):
    """The method has no answer for these numbers, such as the cosine of a zero vector."""
