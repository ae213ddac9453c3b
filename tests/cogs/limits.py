"""Discord's limits on what a request may hold, and its rules on who is notified."""

import re

ROW, BUTTON, SELECT, TEXT_INPUT, SECTION, TEXT, THUMBNAIL, GALLERY, FILE = 1, 2, 3, 4, 9, 10, 11, 12, 13
CONTAINER, LABEL = 17, 18
LARGEST_FILE = 10 << 20
_MARKDOWN = re.compile(r"[*`\\]|__|~~|\|\||\]\(|^(-#|#|>|-) ", re.MULTILINE)
GUILD_INSTALL, USER_INSTALL = 0, 1


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        for only_child in ("accessory", "component"):
            if only_child in component:
                yield component[only_child]


def _fits(text, most, what):
    """Discord trims a text before it checks that there is any."""
    assert text.strip(), f"an empty {what}"
    assert len(text) <= most, f"a {what} of {len(text)} characters"
    assert not any("\ud800" <= letter <= "\udfff" for letter in text), f"a {what} that is not Unicode"


def _fits_if_given(holder, key, most):
    if holder.get(key):
        _fits(holder[key], most, key)


def _check_menu(menu):
    options = menu["options"]
    assert menu["min_values"] <= menu["max_values"] <= len(options) <= 25, "a menu's counts"
    assert menu["max_values"] >= 1, "a menu with nothing to pick"
    assert len({option["value"] for option in options}) == len(options), "two options with one value"
    _fits_if_given(menu, "placeholder", 150)
    for option in options:
        _fits(option["label"], 100, "menu label")
        _fits(option["value"], 100, "menu value")
        _fits_if_given(option, "description", 100)


def _check_part(part):
    kind, children = part["type"], part.get("components", ())
    if kind == ROW:
        assert 1 <= len(children) <= (5 if all(each["type"] == BUTTON for each in children) else 1), "a row"
    elif kind == BUTTON:
        _fits(part["label"], 80, "button label")
        _fits_if_given(part, "url", 512)
    elif kind == SELECT:
        _check_menu(part)
    elif kind == TEXT_INPUT:
        assert len(part.get("value") or "") <= part.get("max_length", 4000) <= 4000, "a box's length"
        _fits_if_given(part, "placeholder", 100)
    elif kind == SECTION:
        assert 1 <= len(children) <= 3, "a section's texts"
    elif kind == TEXT:
        _fits(part["content"], 4000, "text")
    elif kind == THUMBNAIL:
        _fits(part["description"], 1024, "description")
    elif kind == GALLERY:
        assert 1 <= len(part["items"]) <= 10, "a gallery's pictures"
        for item in part["items"]:
            _fits(item["description"], 1024, "description")
    elif kind == CONTAINER:
        assert children, "an empty container"
    elif kind == LABEL:
        _fits(part["label"], 45, "field label")


def _pinged(body, kind):
    return [int(each) for each in (body.get("allowed_mentions") or {}).get(kind, ())]


def _check_ping(body, parts):
    """A push notification shows the content as it is written, and nothing of the components."""
    content = body.get("content") or ""
    first_line = re.sub(r"<@&?\d+>", "", content.partition("\n")[0])
    assert first_line.strip(), "a ping with no content"
    assert "<t:" not in first_line, "a ping that leads with a timestamp"
    assert not _MARKDOWN.search(content), f"a ping with markdown: {content}"
    assert any(part["type"] == BUTTON for part in parts), "a ping with no button"
    for kind, sign in (("users", "@"), ("roles", "@&")):
        assert all(f"<{sign}{each}>" in content for each in _pinged(body, kind)), "a ping with no mention"


def check_notifies(method, body, may_mention):
    """`may_mention` says whether a role is mentionable, or the bot has Mention Everyone there."""
    if isinstance(body, dict) and (_pinged(body, "users") or _pinged(body, "roles")):
        assert method == "POST", "a ping in an edit, which notifies nobody"
        assert all(map(may_mention, _pinged(body, "roles"))), "a ping of a role that is not notified"


def check_limits(body):
    body = body if isinstance(body, dict) else {}
    body = body.get("data") or body
    parts = list(walk(body.get("components") or ()))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40, "too many components"
    assert sum(len(part["content"]) for part in parts if part["type"] == TEXT) <= 4000, "too much text"
    assert len(set(ids)) == len(ids), "two components with one id"
    for custom_id in ids:
        _fits(custom_id, 100, "component id")
    for part in parts:
        _check_part(part)
    assert len(body.get("choices", ())) <= 25, "too many suggestions"
    for choice in body.get("choices", ()):
        _fits(choice["name"], 100, "suggestion")
        assert len(choice["value"]) <= 100, "a suggestion's value"
    assert len(body.get("attachments") or ()) <= 10, "too many files"
    for attachment in body.get("attachments") or ():
        _fits_if_given(attachment, "description", 1024)
    _fits_if_given(body, "content", 2000)
    _fits_if_given(body, "nonce", 25)
    if "name" in body:
        _fits(body["name"], 100, "thread name")
    assert len(body.get("allowed_mentions", {}).get("users", ())) <= 100, "too many mentions"
    if _pinged(body, "users") or _pinged(body, "roles"):
        _check_ping(body, parts)
    if "title" in body:
        _fits(body["title"], 45, "form title")
        _fits(body["custom_id"], 100, "form id")
        assert 1 <= len(body["components"]) <= 5, "a form's fields"
    elif parts or body.get("content"):
        assert body["allowed_mentions"]["parse"] == [], "text that can ping"


def sync_refusal(commands, install_types):
    """Why Discord would refuse these commands, if it would."""
    unsupported = [each["name"] for each in commands if not set(each["integration_types"]) <= install_types]
    return f"Invalid Form Body: unsupported integration type in {unsupported}" if unsupported else None


def check_file(content):
    assert 0 < len(content) <= LARGEST_FILE, f"a file of {len(content)} bytes"
