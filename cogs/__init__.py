"""The Discord layer: commands, buttons and messages. Cogs ask and show; `bot.services` decides."""
