# Two aggregators and three sites, for a Kafka that you have. Use it through an overlay, such as ../example.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [aggregator.yaml, site.yaml]
patches:
  - path: pod.yaml
    target: { kind: StatefulSet }
labels:
  - pairs: { app.kubernetes.io/name: roomlog }
    includeSelectors: true
configMapGenerator:
  - name: roomlog
    literals: [ROOMLOG_BROKERS=]
