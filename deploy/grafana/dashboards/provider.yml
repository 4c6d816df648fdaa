apiVersion: 1
providers:
  - name: Calibrant
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
