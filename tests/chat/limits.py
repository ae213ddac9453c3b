"""Discord's limits on what a request may hold."""

BUTTON, SELECT, TEXT, THUMBNAIL, GALLERY = 2, 3, 10, 11, 12


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


def check_limits(body):
    body = body if isinstance(body, dict) else {}
    body = body.get("data") or body
    parts = list(walk(body.get("components") or ()))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert sum(len(part["content"]) for part in parts if part["type"] == TEXT) <= 4000
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    assert len(body.get("choices", ())) <= 25
    assert all(
        len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in body.get("choices", ())
    )
    assert len(body.get("attachments") or ()) <= 10
    assert len(body.get("name", "")) <= 100
    assert len(body.get("nonce") or "") <= 25
    assert len(body.get("allowed_mentions", {}).get("users", ())) <= 100
    for part in parts:
        if part["type"] == SELECT:
            assert part["min_values"] <= part["max_values"] <= len(part["options"]) <= 25
        if part["type"] == THUMBNAIL:
            assert 0 < len(part["description"]) <= 1024
        if part["type"] == GALLERY:
            assert all(0 < len(item["description"]) <= 1024 for item in part["items"])
    if (parts and "title" not in body) or body.get("content"):
        assert body["allowed_mentions"]["parse"] == []
