"""Reading the database URL. No error quotes it, since it may hold a password."""

import re

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import URL, exc, make_url

from calibrant.errors import Invalid

# libpq takes a list of hosts, and a socket's folder in percent-encoding. SQLAlchemy takes neither.
_LIBPQ_HOSTS = re.compile(
    r"(?P<before>postgres[\w+]*://(?:[^:/]*(?::[^@]*)?@)?+)"
    r"(?P<hosts>[^/?@]*[,%][^/?@]*)"
    r"(?P<after>[/?].*)?"
)


def parse_url(url: str) -> URL:
    try:
        parsed = _parse(url)
    except (exc.ArgumentError, psycopg.ProgrammingError, ValueError):
        parsed = None
    if (
        parsed is None
        or parsed.get_backend_name() not in ("sqlite", "postgresql", "postgres")
        or "@" in (parsed.host or "")
    ):
        raise Invalid(
            "bad_database_url",
            "The database URL must be sqlite:///file or "
            "postgresql://user:password@host:port/database. Write an @ in the password as %40.",
        )
    return parsed


def _parse(url: str) -> URL:
    found = _LIBPQ_HOSTS.fullmatch(url)
    if found is None:
        return make_url(url)
    hosts_and_ports = conninfo_to_dict(f"postgresql://{found['hosts']}")
    rest = make_url(found["before"] + (found["after"] or ""))
    given = {name: str(value) for name, value in hosts_and_ports.items()}
    return rest.set(query={**given, **rest.query})
