"""What every cog uses: routing, access checks, answering and posting."""
