"""What a host can configure."""

from pathlib import Path

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """Read from the environment: DISCORD_TOKEN, and DUELHALL_ before any other field's name."""

    model_config = SettingsConfigDict(env_prefix="DUELHALL_", env_ignore_empty=True, populate_by_name=True)

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("duelhall.db")
    threads: bool = True
    """Give each match its own thread, where the bot is allowed to."""
