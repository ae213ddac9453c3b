"""The league commands under /staff."""
