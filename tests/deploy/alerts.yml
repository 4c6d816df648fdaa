# For `promtool test rules`. Each alert fires where it should, and stays quiet in a near miss.
rule_files:
  - ../../deploy/prometheus/alerts.yml

tests:
  - name: a replica or its database goes away
    interval: 1m
    input_series:
      - {series: 'up{job="calibrant", instance="one"}', values: 1 0 1 0 0 0}
      - {series: 'up{job="other", instance="two"}', values: 0x5}
      - {series: 'calibrant_database_up{instance="two"}', values: 1 0 1 0 0 0}
    alert_rule_test:
      - {eval_time: 1m, alertname: CalibrantReplicaDown}
      - {eval_time: 1m, alertname: CalibrantDatabaseDown}
      - eval_time: 5m
        alertname: CalibrantReplicaDown
        exp_alerts:
          - exp_labels: {severity: critical, job: calibrant, instance: one}
            exp_annotations: {summary: one doesn't answer.}
      - eval_time: 5m
        alertname: CalibrantDatabaseDown
        exp_alerts:
          - exp_labels: {severity: critical, instance: two}
            exp_annotations: {summary: two can't reach the database.}

  - name: writes fail on one replica, and another has lost its database, which has its own alert
    interval: 1m
    input_series:
      - {series: 'calibrant_database_writable{instance="one"}', values: 1 0 1 0 0 0}
      - {series: 'calibrant_database_up{instance="one"}', values: 1x5}
      - {series: 'calibrant_database_writable{instance="two"}', values: 0x5}
      - {series: 'calibrant_database_up{instance="two"}', values: 0x5}
    alert_rule_test:
      - {eval_time: 1m, alertname: CalibrantDatabaseNotWritable}
      - eval_time: 5m
        alertname: CalibrantDatabaseNotWritable
        exp_alerts:
          - exp_labels: {severity: critical, instance: one}
            exp_annotations: {summary: one can read the database but can't write to it.}

  - name: work is slow for a moment, and later hangs
    interval: 1m
    input_series:
      - {series: 'calibrant_stuck_calibrations{instance="one"}', values: 0 1 0 1 1 1}
    alert_rule_test:
      - {eval_time: 1m, alertname: CalibrantStuck}
      - eval_time: 5m
        alertname: CalibrantStuck
        exp_alerts:
          - exp_labels: {severity: critical, instance: one}
            exp_annotations: {summary: Work on a calibration hangs on one. See writer_stuck in its log.}

  - name: errors and refusals rise after ten minutes, and health checks don't dilute them
    interval: 1m
    input_series:
      - series: 'calibrant_http_request_duration_seconds_count{method="PUT", route="/v1/c/examinees/e", status="200"}'
        values: 0+1000x10 10850+850x20
      - series: 'calibrant_http_request_duration_seconds_count{method="PUT", route="/v1/c/examinees/e", status="503"}'
        values: 0+5x10 100+50x20
      - series: 'calibrant_http_request_duration_seconds_count{method="PUT", route="/v1/c/examinees/e", status="401"}'
        values: 0+20x10 300+100x20
      - series: 'calibrant_http_request_duration_seconds_count{method="GET", route="/readyz", status="200"}'
        values: 0+100000x30
    alert_rule_test:
      - {eval_time: 10m, alertname: CalibrantErrors}
      - {eval_time: 10m, alertname: CalibrantExamRequestsRefused}
      - eval_time: 25m
        alertname: CalibrantErrors
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: 5% of API requests fail with a 5xx.}
      - eval_time: 25m
        alertname: CalibrantExamRequestsRefused
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 10% of exam requests are refused with a 4xx.}

  - name: exam requests slow down after ten minutes, and slow exports don't count
    interval: 1m
    input_series:
      - {series: 'calibrant_http_request_duration_seconds_bucket{route="/v1/c/examinees/e", le="0.25"}', values: 0+100x10 1090+90x20}
      - {series: 'calibrant_http_request_duration_seconds_bucket{route="/v1/c/examinees/e", le="1.0"}', values: 0+100x31}
      - {series: 'calibrant_http_request_duration_seconds_bucket{route="/v1/c/examinees/e", le="+Inf"}', values: 0+100x31}
      - {series: 'calibrant_http_request_duration_seconds_bucket{route="/v1/c/files/items", le="0.25"}', values: 0x31}
      - {series: 'calibrant_http_request_duration_seconds_bucket{route="/v1/c/files/items", le="1.0"}', values: 0+100x31}
      - {series: 'calibrant_http_request_duration_seconds_bucket{route="/v1/c/files/items", le="+Inf"}', values: 0+100x31}
    alert_rule_test:
      - {eval_time: 10m, alertname: CalibrantSlow}
      - eval_time: 25m
        alertname: CalibrantSlow
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: More than 1% of exam requests take over 250 ms.}

  - name: fits fail often in one calibration, once in another, and rarely in a busy third
    interval: 1m
    input_series:
      - {series: 'calibrant_failed_fits_total{calibration="math"}', values: 0+1x30}
      - {series: 'calibrant_refits_total{calibration="math"}', values: 0+10x30}
      - {series: 'calibrant_failed_fits_total{calibration="once"}', values: 0x10 1x20}
      - {series: 'calibrant_refits_total{calibration="once"}', values: 0x30}
      - {series: 'calibrant_failed_fits_total{calibration="busy"}', values: 0+1x30}
      - {series: 'calibrant_refits_total{calibration="busy"}', values: 0+1000x30}
    alert_rule_test:
      - eval_time: 30m
        alertname: CalibrantFitsFailing
        exp_alerts:
          - exp_labels: {severity: warning, calibration: math}
            exp_annotations: {summary: Fits keep failing in math. See its items flagged fit_failed.}

  - name: a pool runs low and then dry, unlike one that was always small or has no traffic
    interval: 1m
    input_series:
      - {series: 'calibrant_items{calibration="math", status="active"}', values: 25x10 6x10 0x30}
      - {series: 'calibrant_examinees_total{calibration="math"}', values: 0+10x50}
      - {series: 'calibrant_no_items_total{calibration="math"}', values: 0x21 10+10x28}
      - {series: 'calibrant_items{calibration="small", status="active"}', values: 6x50}
      - {series: 'calibrant_examinees_total{calibration="small"}', values: 0+10x50}
      - {series: 'calibrant_no_items_total{calibration="small"}', values: 0+1x50}
      - {series: 'calibrant_items{calibration="idle", status="active"}', values: 25x10 6x40}
      - {series: 'calibrant_examinees_total{calibration="idle"}', values: 7x50}
      - {series: 'calibrant_no_items_total{calibration="idle"}', values: 7x50}
    alert_rule_test:
      - {eval_time: 10m, alertname: CalibrantPoolLow}
      - {eval_time: 20m, alertname: CalibrantPoolDry}
      - eval_time: 20m
        alertname: CalibrantPoolLow
        exp_alerts:
          - exp_labels: {severity: info, calibration: math}
            exp_annotations: {summary: "Active items left in math: 6."}
      - {eval_time: 45m, alertname: CalibrantPoolLow}
      - eval_time: 45m
        alertname: CalibrantPoolDry
        exp_alerts:
          - exp_labels: {severity: warning, calibration: math}
            exp_annotations: {summary: math runs out of items for 100% of examinees.}

  - name: two replicas report the same paused items, which count once
    interval: 1m
    input_series:
      - {series: 'calibrant_items{calibration="math", status="paused", instance="one"}', values: 0 2x4 0x4}
      - {series: 'calibrant_items{calibration="math", status="paused", instance="two"}', values: 0 2x4 0x4}
    alert_rule_test:
      - eval_time: 4m
        alertname: CalibrantItemsPaused
        exp_alerts:
          - exp_labels: {severity: warning, calibration: math}
            exp_annotations: {summary: "Paused items to review in math: 2."}
      - {eval_time: 8m, alertname: CalibrantItemsPaused}
