"""The one kind of error that is shown to users as it stands."""


class WriterIdError(Exception):
    """Something that the user can understand and act on; the message names the cause."""
