"""Discord's error answers."""

from typing import Any

CODES = {
    10003: (404, "Unknown Channel"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50016: (400, "Provided too few or too many messages to delete"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON"),
    60003: (403, "Two factor is required for this operation"),
    160002: (400, "Cannot reply without permission to read message history"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    """An error answer. A code in `CODES` brings its own status and text."""

    def __init__(self, code: int = 0, *, status: int | None = None, detail: str = "") -> None:
        usual_status, text = CODES.get(code, (400, "Error"))
        self.code = code
        self.status = status or usual_status
        self.headers: dict[str, str] = {}
        self.body: dict[str, Any] | str = {
            "code": code,
            "message": f"{text}: {detail}" if detail else text,
        }
        super().__init__(self.body["message"])


class RateLimited(ApiError):
    """A 429."""

    def __init__(self, retry_after: float, *, is_global: bool = False, code: int = 0) -> None:
        super().__init__(code, status=429, detail="You are being rate limited")
        self.body |= {"retry_after": retry_after, "global": is_global}
        self.headers = {
            # Without Via, discord.py takes a 429 for a ban by Cloudflare.
            "Via": "1.1 loopback",
            "Retry-After": str(int(retry_after) + 1),
            "X-RateLimit-Scope": "global" if is_global else "user",
        }
        if is_global:
            self.headers["X-RateLimit-Global"] = "true"


class CloudflareBlock(ApiError):
    """A 429 that Discord never saw: it has no `Via` header, and its body is a web page."""

    def __init__(self, retry_after: int) -> None:
        super().__init__(status=429)
        self.body = "<html><title>Access denied</title>Error 1015</html>"
        self.headers = {"Content-Type": "text/html", "Retry-After": str(retry_after)}


def check_form(valid: object, detail: str) -> None:
    """Answer 50035 unless `valid`."""
    if not valid:
        raise ApiError(50035, detail=detail)
