"""The container's HEALTHCHECK: asks `/healthz`, in an image that has no curl."""

import os
import sys
from http.client import HTTPConnection, HTTPException


def main() -> int:
    # `Settings` is not used, because importing it takes far longer than the check.
    port = os.environ.get("PELMAN_HEALTH_PORT", "").strip("\"' ")
    if not port.isdigit():
        print("PELMAN_HEALTH_PORT is off, so there is nothing to check.")
        return 0
    connection = HTTPConnection("127.0.0.1", int(port), timeout=8)
    try:
        connection.request("GET", "/healthz")
        answer = connection.getresponse()
        print(answer.read().decode().strip())
    except (OSError, HTTPException) as error:
        print(f"No answer on port {port} ({error}).")
        return 1
    return 0 if answer.status == 200 else 1


if __name__ == "__main__":
    sys.exit(main())
