global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: calibrant
    static_configs:
      - targets: ["calibrant-1:8000", "calibrant-2:8000"]
