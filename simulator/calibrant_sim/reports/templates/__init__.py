"""The templates of a report's page and of its figures."""

from jinja2 import Environment, PackageLoader

_TEMPLATES = Environment(loader=PackageLoader(__name__, "."), autoescape=True)


def render(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(name).render(values)
