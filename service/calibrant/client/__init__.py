"""A typed client of the service."""

from calibrant.client.admin import Admin
from calibrant.client.connection import ApiError
from calibrant.client.corrections import Corrections
from calibrant.client.delivery import Delivery
from calibrant.client.files import Files

__all__ = ["ApiError", "Client"]


class Client(Delivery, Admin, Corrections, Files):
    """Every call is retried after a 5xx or a time-out, and raises ApiError when refused."""
