"""Bodies that change only the fields sent."""

from copy import copy
from typing import Any

from pydantic import BaseModel, create_model

from calibrant.engine.inputs.fields import Input


def partial(model: type[BaseModel], *needed: str) -> Any:
    """A base class with the model's fields and their limits, but with no defaults."""
    fields = {name: copy(field) for name, field in model.model_fields.items()}
    for name, field in fields.items():
        if name not in needed:
            # A field that is not sent is never read, so its default need not fit its type.
            field.default = field.default_factory = None
    described: dict[str, Any] = {name: (field.annotation, field) for name, field in fields.items()}
    return create_model(f"Partial{model.__name__}", __base__=Input, **described)
