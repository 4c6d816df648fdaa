# Counters are each replica's own, so they are summed. Every replica reports the same
# calibrant_items, so that takes the maximum.
groups:
  - name: calibrant-service
    rules:
      - alert: CalibrantReplicaDown
        expr: up{job="calibrant"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} doesn't answer."

      - alert: CalibrantDatabaseDown
        expr: calibrant_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't reach the database."

      - alert: CalibrantDatabaseNotWritable
        expr: calibrant_database_writable == 0 and calibrant_database_up == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can read the database but can't write to it."

      - alert: CalibrantStuck
        expr: calibrant_stuck_calibrations > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Work on a calibration hangs on {{ $labels.instance }}. See writer_stuck in its log."

      - alert: CalibrantErrors
        expr: |
          sum(rate(calibrant_http_request_duration_seconds_count{route=~"/v1/.*", status=~"5.."}[5m]))
            / sum(rate(calibrant_http_request_duration_seconds_count{route=~"/v1/.*"}[5m]))
            > 0.01
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of API requests fail with a 5xx."

      # A revoked key or an item missing from the bank loses responses without any 5xx.
      - alert: CalibrantExamRequestsRefused
        expr: |
          sum(rate(calibrant_http_request_duration_seconds_count{method="PUT", route=~".*/examinees/.*", status=~"4.."}[5m]))
            / sum(rate(calibrant_http_request_duration_seconds_count{method="PUT", route=~".*/examinees/.*"}[5m]))
            > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of exam requests are refused with a 4xx."

      - alert: CalibrantSlow
        expr: |
          histogram_quantile(0.99, sum by (le) (
            rate(calibrant_http_request_duration_seconds_bucket{route=~".*/examinees/.*"}[5m])
          )) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: More than 1% of exam requests take over 250 ms.

  - name: calibrant-items
    rules:
      - alert: CalibrantFitsFailing
        expr: |
          sum by (calibration) (increase(calibrant_failed_fits_total[1h])) >= 3
          and
          sum by (calibration) (increase(calibrant_failed_fits_total[1h]))
            > 0.01 * sum by (calibration) (increase(calibrant_refits_total[1h]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Fits keep failing in {{ $labels.calibration }}. See its items flagged fit_failed."

      - alert: CalibrantPoolLow
        expr: |
          (max by (calibration) (calibrant_items{status="active"}) > 0) < 10
          and
          max by (calibration) (calibrant_items{status="active"})
            < 0.5 * max by (calibration) (max_over_time(calibrant_items{status="active"}[7d]))
          and
          sum by (calibration) (increase(calibrant_examinees_total[1h])) > 0
        for: 5m
        labels: {severity: info}
        annotations:
          summary: "Active items left in {{ $labels.calibration }}: {{ $value }}."

      - alert: CalibrantPoolDry
        expr: |
          sum by (calibration) (rate(calibrant_no_items_total[15m]))
            / sum by (calibration) (rate(calibrant_examinees_total[15m]))
            > 0.2
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.calibration }} runs out of items for {{ $value | humanizePercentage }} of examinees."

      - alert: CalibrantItemsPaused
        expr: max by (calibration) (calibrant_items{status="paused"}) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "Paused items to review in {{ $labels.calibration }}: {{ $value }}."
