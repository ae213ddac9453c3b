"""Pictures of VCard."""
