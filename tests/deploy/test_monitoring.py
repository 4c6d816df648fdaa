"""The alert rules and the Grafana dashboard, against a real Prometheus."""

import json
import math
import re
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest
import yaml
from tenacity import Retrying, stop_after_delay, wait_fixed

from calibrant_sim.local_service import local_service
from tests.postgres import free_port
from tests.programme import request, sit
from tests.servers import require

DEPLOY = Path(__file__).parents[2] / "deploy"
CONFIG = DEPLOY / "prometheus" / "prometheus.yml"
RULES = DEPLOY / "prometheus" / "alerts.yml"
GRAFANA_VARIABLES = {"$calibration": ".*", "$__rate_interval": "5m", "$__range": "1h"}


def promtool(*arguments, given=None):
    require(shutil.which("promtool"), "promtool")
    done = subprocess.run(["promtool", *arguments], input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def eventually(check):
    return Retrying(stop=stop_after_delay(120), wait=wait_fixed(0.3), reraise=True)(check)


def rules():
    return [
        rule for group in yaml.safe_load(RULES.read_text())["groups"] for rule in group["rules"]
    ]


@pytest.fixture(scope="module")
def watched():
    with local_service() as service:
        yield service


@pytest.fixture(scope="module")
def query(watched, tmp_path_factory):
    """Asks a Prometheus that has scraped the service before and after it served examinees."""
    require(shutil.which("prometheus"), "Prometheus")
    folder = tmp_path_factory.mktemp("prometheus")
    config = yaml.safe_load(CONFIG.read_text())
    config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    config["rule_files"] = [str(RULES)]
    config["scrape_configs"][0]["static_configs"] = [{"targets": [f"127.0.0.1:{watched.port}"]}]
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    address = f"127.0.0.1:{free_port()}"

    def query(expression):
        """The values of an expression, of which there must be some."""

        def ask():
            reply = httpx.get(f"http://{address}/api/v1/query", params={"query": expression})
            results = reply.raise_for_status().json()["data"]["result"]
            values = [float(result["value"][1]) for result in results]
            assert values, expression
            assert not any(map(math.isnan, values)), expression
            return values

        return eventually(ask)

    command = ["prometheus", "--config.file=prometheus.yml", f"--storage.tsdb.path={folder}/data"]
    server = subprocess.Popen([*command, f"--web.listen-address={address}"], cwd=folder)
    try:
        with watched.client() as client:
            client.create(request("math", 6, target_responses=30))
            client.act("math", "pause", ["new0"])
            for seated in (20, 40):
                sit(client, "math", range(seated - 20, seated))
                query(f"calibrant_examinees_total == {seated}")
        yield query
    finally:
        server.kill()
        server.wait()


def test_the_configuration_and_rules_are_sound():
    promtool("check", "config", CONFIG)


def test_every_alert_fires_when_it_should():
    cases = Path(__file__).with_name("alerts.yml")
    promtool("test", "rules", cases)
    tests = yaml.safe_load(cases.read_text())["tests"]
    fired = {
        each["alertname"] for t in tests for each in t["alert_rule_test"] if "exp_alerts" in each
    }
    assert fired == {rule["alert"] for rule in rules()}


@pytest.mark.long
def test_the_metrics_pass_promtool(watched, query):
    promtool("check", "metrics", given=httpx.get(f"{watched.url}/metrics", timeout=60).text)
    assert query("calibrant_responses_total") == [150]


@pytest.mark.long
def test_every_grafana_query_returns_data(query):
    dashboard = json.loads((DEPLOY / "grafana" / "dashboards" / "calibrant.json").read_text())
    shown = {}
    for panel in dashboard["panels"]:
        for target in panel["targets"]:
            expression = re.sub(r"\$\w+", lambda name: GRAFANA_VARIABLES[name[0]], target["expr"])
            shown[panel["title"]] = query(expression)
    assert shown["Paused items"] == [1]
    assert shown["Retired, awaiting approval"] == [5]


@pytest.mark.long
def test_the_rules_select_series_that_the_service_has(query):
    for rule in rules():
        for selector in re.findall(r"calibrant_\w+(?:\{.*?\})?", rule["expr"]):
            # This service has had no errors.
            query(re.sub(r'"[45]\.\."', '"2.."', selector))
    query('ALERTS{alertname="CalibrantItemsPaused", calibration="math"}')
    query('ALERTS{alertname="CalibrantPoolDry", calibration="math"}')


def test_the_proxy_and_prometheus_know_every_replica():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    replicas = [f"{name}:8000" for name, service in services.items() if "build" in service]
    scraped = yaml.safe_load(CONFIG.read_text())["scrape_configs"][0]["static_configs"]
    assert scraped == [{"targets": replicas}]
    assert f"reverse_proxy {' '.join(replicas)} " in (DEPLOY / "Caddyfile").read_text()
