"""What a host can configure."""

from pathlib import Path

from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import UserError


class Settings(BaseSettings):
    """Read from the environment: DISCORD_TOKEN, and DUELHALL_ before any other field's name."""

    model_config = SettingsConfigDict(env_prefix="DUELHALL_", env_ignore_empty=True, populate_by_name=True)

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("duelhall.db")
    threads: bool = True
    """Give each match its own thread, where the bot is allowed to."""
    user_limit: PositiveInt = 300
    """Commands and presses a minute. A fast player makes about 60."""
    server_limit: PositiveInt = 20_000
    """The same for a whole server. A thousand live matches make about 6,000."""
    backoff: bool = True
    """Wait before connecting, after several crashes in a row."""
    backups: NonNegativeInt = 7
    """How many daily backups to keep."""
    move_to_application: PositiveInt | None = None
    """The id of an application that may take the database over from another."""


def read_settings(database: Path | None = None) -> Settings:
    """From the environment, unless the command line names a database."""
    try:
        return Settings(database=database) if database else Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(f"DUELHALL_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None


def token_of(settings: Settings) -> str:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise UserError("DISCORD_TOKEN is not set. Set it to your bot's token, or try `duelhall demo`.")
    if not (token.isascii() and token.isprintable()):
        raise UserError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    return token
