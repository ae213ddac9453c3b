"""/sandbox, Try it and Play it out."""
