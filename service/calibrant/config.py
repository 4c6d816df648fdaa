"""Settings read from the environment."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from calibrant.errors import Invalid

_SHORTEST_KEY = 16


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CALIBRANT_", env_ignore_empty=True)

    database_url: SecretStr = SecretStr("sqlite:///calibrant.db")
    admin_key: SecretStr | None = None
    url: str = "http://127.0.0.1:8000"
    queue_limit: int = Field(default=2000, ge=1)
    request_seconds: float = Field(default=30, ge=1, allow_inf_nan=False)
    stuck_seconds: float = Field(default=20, gt=0, allow_inf_nan=False)
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"

    def key(self) -> str | None:
        """The admin key. It is checked here, since Pydantic's errors quote the value at fault."""
        if self.admin_key is None:
            return None
        key = self.admin_key.get_secret_value().strip()
        if len(key) < _SHORTEST_KEY or not key.isprintable():
            raise Invalid(
                "bad_admin_key",
                f"CALIBRANT_ADMIN_KEY must have {_SHORTEST_KEY} or more printable characters.",
            )
        return key
