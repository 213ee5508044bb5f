# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
tests:
  - name: a partition that changes hands is no alarm, but one that nobody takes is
    interval: 1m
    input_series:
      - { series: 'roomlog_aggregator_partition_owned{partition="0", instance="a"}', values: '1 0x30' }
      - { series: 'roomlog_aggregator_partition_owned{partition="0", instance="b"}', values: '0 1x4 0x20' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 9m
        exp_samples: [{ labels: '{alertname="RoomlogPartitionUnowned"}', value: 1 }]
  - name: the last aggregator is gone
    interval: 1m
    input_series:
      - { series: 'up{job="roomlog"}', values: '0x10' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          [
            { labels: '{alertname="RoomlogDown"}', value: 1 },
            { labels: '{alertname="RoomlogPartitionUnowned"}', value: 1 },
          ]
  - name: damage and a full disk are told at once
    interval: 1m
    input_series:
      - { series: 'roomlog_aggregator_partition_owned{partition="0", instance="a"}', values: '1x30' }
      - { series: 'roomlog_site_halted_partitions{site="s"}', values: '0 1' }
      - { series: 'roomlog_site_disk_full{site="s"}', values: '0 1' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 0m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples:
          [
            { labels: '{alertname="RoomlogPartitionHalted"}', value: 1 },
            { labels: '{alertname="RoomlogDiskFull"}', value: 1 },
          ]
  - name: a site that is cut off is not also called slow
    interval: 1m
    input_series:
      - { series: 'roomlog_aggregator_partition_owned{partition="0", instance="a"}', values: '1x30' }
      - { series: 'roomlog_site_cut_off{site="s"}', values: '1x10' }
      - { series: 'roomlog_site_lag_seconds{site="s"}', values: '60+60x10' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{ labels: '{alertname="RoomlogSiteCutOff"}', value: 1 }]
  - name: a site that is in touch, and behind
    interval: 1m
    input_series:
      - { series: 'roomlog_aggregator_partition_owned{partition="0", instance="a"}', values: '1x30' }
      - { series: 'roomlog_site_cut_off{site="s"}', values: '0x10' }
      - { series: 'roomlog_site_lag_seconds{site="s"}', values: '60x10' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{ labels: '{alertname="RoomlogSiteBehind"}', value: 1 }]
  - name: a rebuild may take some minutes
    interval: 1m
    input_series:
      - { series: 'roomlog_aggregator_partition_owned{partition="0", instance="a"}', values: '1x30' }
      - { series: 'roomlog_site_serving{site="s"}', values: '0x20' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 9m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 11m
        exp_samples: [{ labels: '{alertname="RoomlogSiteNotServing"}', value: 1 }]
  - name: slow and failing requests
    interval: 1m
    input_series:
      - { series: 'roomlog_aggregator_partition_owned{partition="0", instance="a"}', values: '1x30' }
      - {
          series: 'roomlog_site_request_duration_seconds_bucket{site="s", method="POST", route="/api/v1/bookings", le="1"}',
          values: '0+90x20',
        }
      - {
          series: 'roomlog_site_request_duration_seconds_bucket{site="s", method="POST", route="/api/v1/bookings", le="10"}',
          values: '0+100x20',
        }
      - {
          series: 'roomlog_site_request_duration_seconds_bucket{site="s", method="POST", route="/api/v1/bookings", le="+Inf"}',
          values: '0+100x20',
        }
      - { series: 'roomlog_site_requests_total{site="s", status="201"}', values: '0+90x20' }
      - { series: 'roomlog_site_requests_total{site="s", status="503"}', values: '0+10x20' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples:
          [
            { labels: '{alertname="RoomlogBookingsSlow"}', value: 1 },
            { labels: '{alertname="RoomlogRequestsFailing"}', value: 1 },
          ]
  - name: the outbox is stuck only if every site says so
    interval: 1m
    input_series:
      - { series: 'roomlog_aggregator_partition_owned{partition="0", instance="a"}', values: '1x30' }
      - { series: 'roomlog_site_outbox_oldest_seconds{site="s"}', values: '4000x20' }
      - { series: 'roomlog_site_outbox_oldest_seconds{site="t"}', values: '0x9 4000x10' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 9m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 16m
        exp_samples: [{ labels: '{alertname="RoomlogOutboxStuck"}', value: 1 }]
