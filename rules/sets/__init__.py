"""Sets from outside: read from spreadsheets and TOML, and checked."""

from rules.sets.editing import edited, edited_cells, edited_in_form, enforced
from rules.sets.problems import MOST_BYTES, MOST_CARDS, BadSetError
from rules.sets.reading import ParsedSet, beside, conflicts, file_stem, read
from rules.sets.schemas import schema
from rules.sets.sheet_writing import as_xlsx, template_csv, template_xlsx
from rules.sets.toml_writing import as_toml
from rules.sets.trial import Trial
from rules.sets.upgrading import upgraded_file

__all__ = [
    "MOST_BYTES",
    "MOST_CARDS",
    "BadSetError",
    "ParsedSet",
    "Trial",
    "as_toml",
    "as_xlsx",
    "beside",
    "conflicts",
    "edited",
    "edited_cells",
    "edited_in_form",
    "enforced",
    "file_stem",
    "read",
    "schema",
    "template_csv",
    "template_xlsx",
    "upgraded_file",
]
