"""Finding cards by what people type."""

from rules.core.engine.cards import Listing
from rules.lookup.catalogue.lookup import (
    FACETS,
    LONGEST_QUERY,
    MOST_CHOICES,
    Catalogue,
    Found,
    catalogue,
    find_in,
)

__all__ = ["FACETS", "LONGEST_QUERY", "MOST_CHOICES", "Catalogue", "Found", "Listing", "catalogue", "find_in"]
