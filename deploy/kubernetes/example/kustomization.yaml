# Copy this folder, and put in your own names. Passwords go in secrets: see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: roomlog
resources: [../base, ingress.yaml]
# It is one image under two names, so that the aggregators can be upgraded before the sites.
images:
  - { name: roomlog-aggregator, newName: registry.example.com/roomlog, newTag: 0.1.0 }
  - { name: roomlog-site, newName: registry.example.com/roomlog, newTag: 0.1.0 }
configMapGenerator:
  - name: roomlog
    behavior: merge
    literals:
      - ROOMLOG_BROKERS=kafka.example.com:9093
      - ROOMLOG_KAFKA_TLS=true
      - ROOMLOG_KAFKA_SASL=scram-sha-512
      - ROOMLOG_PUBLIC_URL=https://rooms.example.com
      # The addresses of the ingress controller's pods.
      - ROOMLOG_TRUST_PROXY=10.244.0.0/16
