"""What messages look like. Everything here is built from views and records, and sends nothing."""
