"""An image that is ready to send."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    extension: str
    alt: str
    """At most 1,024 characters, which is Discord's limit."""
    shape: float = 1
    """Its height over its width."""
