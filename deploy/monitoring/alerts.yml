# Prometheus's rules for Roomlog. They expect its processes under the job "roomlog".
groups:
  - name: roomlog
    rules:
      - alert: RoomlogDown
        expr: up{job="roomlog"} == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} does not answer.'
      - alert: RoomlogPartitionUnowned
        expr: max by (partition) (roomlog_aggregator_partition_owned) == 0 or absent(roomlog_aggregator_partition_owned)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'No aggregator decides some rooms, so they cannot be booked.'
      - alert: RoomlogPartitionHalted
        expr: roomlog_aggregator_partition_halted > 0 or roomlog_site_halted_partitions > 0
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} has stopped at damage in the log. Run "roomlog audit verify".'
      - alert: RoomlogDiskFull
        expr: roomlog_site_disk_full > 0
        labels: { severity: critical }
        annotations:
          summary: 'The disk of {{ $labels.site }} is full.'
      - alert: RoomlogSiteNotServing
        expr: roomlog_site_serving == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.site }} is still starting or rebuilding.'
      - alert: RoomlogSiteCutOff
        expr: roomlog_site_cut_off > 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.site }} is cut off from the log, and queues its bookings.'
      - alert: RoomlogSiteBehind
        expr: roomlog_site_lag_seconds > 30 and roomlog_site_cut_off == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.site }} reads the log too slowly.'
      - alert: RoomlogBookingsSlow
        expr: >
          histogram_quantile(0.99, sum by (site, le)
            (rate(roomlog_site_request_duration_seconds_bucket{method="POST", route="/api/v1/bookings"}[5m]))) > 2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'At {{ $labels.site }}, one booking in a hundred takes over two seconds.'
      - alert: RoomlogRequestsFailing
        expr: >
          sum by (site) (rate(roomlog_site_requests_total{status=~"5.."}[5m]))
            / sum by (site) (rate(roomlog_site_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.site }} fails or sheds over a twentieth of its requests.'
      # Every site knows the whole chain's outbox, and one that is behind may count what has been sent.
      - alert: RoomlogOutboxStuck
        expr: min(roomlog_site_outbox_oldest_seconds) > 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'A mail or a webhook call has waited for over an hour.'
