"""The exception with which the rules, and the layers above them, refuse a request."""


class Refused(Exception):
    """A request that changes nothing.

    `reason` names the catalogue entry `refused.<reason>`, and `details` fill its placeholders.
    """

    def __init__(self, reason: str, **details: int | str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class UnknownMessage(Refused):
    """A control names something that the database does not have, for example after a restore."""

    def __init__(self) -> None:
        super().__init__("unknown_message")
