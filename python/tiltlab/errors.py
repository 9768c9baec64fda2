"""What can go wrong. Each message is the one that the command prints."""


class Error(Exception):
    """Any of tiltlab's errors."""


class InputError(Error, ValueError):
    """A set, an argument or an action is wrong."""


class OutputError(Error, OSError):
    """A folder holds something else, or cannot be written."""


class PlayError(Error, RuntimeError):
    """A bot or a cluster failed. A Python bot's own exception is its `__cause__`."""


class TiltlabWarning(UserWarning):
    """A doubt about a set or a request, which does not stop it."""
