from pathlib import Path

import yaml

from calibrant.api.app import create_app


def test_openapi_yaml_is_current():
    kept = yaml.safe_load((Path(__file__).parents[2] / "openapi.yaml").read_text(encoding="utf-8"))
    assert kept == create_app(None).openapi(), "run `make openapi.yaml`"
