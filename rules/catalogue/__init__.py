"""Finding cards by what people type."""

from rules.catalogue.lookup import FACETS, LONGEST_QUERY, MOST_CHOICES, Catalogue, Found, catalogue, find_in
from rules.core.cards import Listing

__all__ = ["FACETS", "LONGEST_QUERY", "MOST_CHOICES", "Catalogue", "Found", "Listing", "catalogue", "find_in"]
