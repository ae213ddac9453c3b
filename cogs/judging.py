"""Objections to what was done by hand, and calls for a judge."""

from cogs.base import Cog


class Judging(Cog):
    pass
