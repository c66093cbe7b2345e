"""The rules for components, in ordinary messages, Components V2 messages and modals."""

from tests.loopback.errors import check_form
from tests.loopback.model import (
    BUTTON,
    GALLERY,
    ROW,
    TEXT_DISPLAY,
    Attachment,
    Json,
    descend,
    media,
    walk,
)

_V2_TOP_LEVEL = {ROW, 9, TEXT_DISPLAY, GALLERY, 13, 14, 17}  # And section, file, line, container.


def check_ordinary(components: list[Json]) -> None:
    check_form(all(each["type"] == ROW for each in components), "only rows, without the V2 flag")
    check_modal(components)


def check_modal(components: list[Json]) -> None:
    check_form(len(components) <= 5, "components must be 5 or fewer in length")
    _check_controls(components)


def check_v2(components: list[Json], files: list[Attachment]) -> None:
    check_form(all(each["type"] in _V2_TOP_LEVEL for each in components), "a control needs a row")
    parts = list(descend(components))
    check_form(len(parts) <= 40, "a message holds 40 or fewer components in all")
    lengths = [len(part["content"]) for part in parts if part["type"] == TEXT_DISPLAY]
    check_form(all(lengths), "a text display cannot be empty")
    check_form(sum(lengths) <= 4000, "text displays hold 4000 or fewer characters in all")
    for part in parts:
        if part["type"] == GALLERY:
            check_form(1 <= len(part["items"]) <= 10, "a gallery holds 1 to 10 items")
    attached = {file.url for file in files}
    for url, description in media(components):
        check_form(url in attached or not url.startswith("attachment://"), f"{url} is not attached")
        check_form(description is None or 1 <= len(description) <= 1024, "description is 1 to 1024")
    _check_controls(components)


def _check_controls(components: list[Json]) -> None:
    for row in descend(components):
        if row["type"] == ROW:
            kinds = [part["type"] for part in row["components"]]
            check_form(1 <= len(kinds) <= 5, "a row holds 1 to 5 components")
            check_form(len(kinds) == 1 or set(kinds) == {BUTTON}, "a select needs its own row")
    parts = list(walk(components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    check_form(len(set(ids)) == len(ids), "custom_id cannot be duplicated")
    check_form(all(1 <= len(each) <= 100 for each in ids), "custom_id must be 1 to 100 in length")
    for part in parts:
        label = part.get("label") or ""
        check_form(len(label) <= 80, "label must be 80 or fewer in length")
        check_form(len(part.get("options", ())) <= 25, "options must be 25 or fewer in length")
        if part["type"] == BUTTON:
            check_form(label.strip() or part.get("emoji"), "a button needs a label or an emoji")
