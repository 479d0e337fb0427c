"""What the client raises."""

from .terminal import plain


class GridhallError(Exception):
    """Any failure. Its message is fit to show to a person."""

    def __init__(self, message: str) -> None:
        super().__init__(plain(message))


class ApiError(GridhallError):
    """The server answered, and the answer was no."""

    def __init__(self, message: str, code: str, status: int, retry_after: float = 0) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
        self.retry_after = retry_after


class Unreachable(GridhallError):
    """No answer came, even after retries. The request may or may not have taken effect."""


class Closed(GridhallError):
    """The client was closed, or the bot was stopped."""

    def __init__(self) -> None:
        super().__init__("the client is closed")
