"""Finding cards by what people type."""

from rules.lookup.catalogue.lookup import FACETS, LONGEST_QUERY, Catalogue, Found, catalogue, find_in

__all__ = ["FACETS", "LONGEST_QUERY", "Catalogue", "Found", "catalogue", "find_in"]
