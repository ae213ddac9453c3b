"""/staff: setting a server up."""
