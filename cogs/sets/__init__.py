"""/sets and /bans."""
