# Three brokers, two aggregators and three sites behind TLS, on one machine. See docs/deployment.md.
name: roomlog

x-broker: &broker
  image: apache/kafka:4.4.0
  restart: unless-stopped
  stop_grace_period: 1m
  networks: [log]
  healthcheck:
    # A broker opens this port only once it has joined the cluster.
    test: [CMD, bash, -c, ': </dev/tcp/127.0.0.1/9092']
    interval: 5s
    start_period: 5m

x-broker-settings: &broker-settings # A name, and no secret.
  CLUSTER_ID: cm9vbWxvZy1jb21wb3NlZA
  KAFKA_PROCESS_ROLES: broker,controller
  KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka-1:9093,2@kafka-2:9093,3@kafka-3:9093
  KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
  KAFKA_LISTENERS: PLAINTEXT://0.0.0.0:9092,CONTROLLER://0.0.0.0:9093
  KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
  KAFKA_LOG_DIRS: /var/lib/kafka/data
  KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
  # The one group commits no offsets, and has two members.
  KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 1
  KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
  # A follower that asks a new leader too early waits this long, and every booking waits for it.
  KAFKA_REPLICA_FETCH_BACKOFF_MS: 200

x-roomlog: &roomlog
  image: roomlog
  # It is built here. An image of that name in a registry is somebody else's.
  pull_policy: never
  restart: unless-stopped
  init: true
  # Roomlog gives itself 25 seconds to stop.
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  # Topics get as many replicas as there are brokers when they are made.
  depends_on:
    kafka-1: { condition: service_healthy }
    kafka-2: { condition: service_healthy }
    kafka-3: { condition: service_healthy }

x-roomlog-settings: &roomlog-settings
  ROOMLOG_BROKERS: kafka-1:9092,kafka-2:9092,kafka-3:9092

x-aggregator: &aggregator
  <<: *roomlog
  command: [aggregator]
  networks: [log]
  environment: *roomlog-settings

x-site: &site
  <<: *roomlog
  command: [site]
  networks: [log, web]
  # The admin's first password, mail, company sign-in and whatever else you set there.
  env_file: [{ path: .env, required: false }]

x-site-settings: &site-settings
  <<: *roomlog-settings
  ROOMLOG_COOKIE_DOMAIN: ${DOMAIN:?set it in .env, as in DOMAIN=rooms.example.com}
  ROOMLOG_SITE_URLS: https://site-1.${DOMAIN},https://site-2.${DOMAIN},https://site-3.${DOMAIN}
  # Any private address. Sites publish no port, so only the proxy calls them.
  ROOMLOG_TRUST_PROXY: uniquelocal

services:
  kafka-1:
    <<: *broker
    environment:
      <<: *broker-settings
      KAFKA_NODE_ID: 1
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka-1:9092,CONTROLLER://kafka-1:9093
    volumes: [kafka-1:/var/lib/kafka/data]
  kafka-2:
    <<: *broker
    environment:
      <<: *broker-settings
      KAFKA_NODE_ID: 2
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka-2:9092,CONTROLLER://kafka-2:9093
    volumes: [kafka-2:/var/lib/kafka/data]
  kafka-3:
    <<: *broker
    environment:
      <<: *broker-settings
      KAFKA_NODE_ID: 3
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka-3:9092,CONTROLLER://kafka-3:9093
    volumes: [kafka-3:/var/lib/kafka/data]

  aggregator-1:
    <<: *aggregator
    volumes: [aggregator-1:/var/lib/roomlog]
  aggregator-2:
    <<: *aggregator
    volumes: [aggregator-2:/var/lib/roomlog]

  site-1:
    <<: *site
    environment: { <<: *site-settings, ROOMLOG_NAME: site-1 }
    volumes: [site-1:/var/lib/roomlog]
  site-2:
    <<: *site
    environment: { <<: *site-settings, ROOMLOG_NAME: site-2 }
    volumes: [site-2:/var/lib/roomlog]
  site-3:
    <<: *site
    environment: { <<: *site-settings, ROOMLOG_NAME: site-3 }
    volumes: [site-3:/var/lib/roomlog]

  proxy:
    image: caddy:2.11
    restart: unless-stopped
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    networks: [web]
    ports: ['80:80', '443:443', '443:443/udp']
    environment:
      DOMAIN: ${DOMAIN}
      # `internal` for an authority of Caddy's own, or a mail address for certificates from a public one.
      CERTIFICATES: ${CERTIFICATES:-internal}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, proxy:/data]

networks:
  # The brokers ask for no sign-in, and whoever reaches them is trusted. Publish none of their ports.
  log: { internal: true }
  web: {}

volumes:
  kafka-1: {}
  kafka-2: {}
  kafka-3: {}
  aggregator-1: {}
  aggregator-2: {}
  site-1: {}
  site-2: {}
  site-3: {}
  proxy: {}
