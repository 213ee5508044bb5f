apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: roomlog-aggregator
spec:
  serviceName: roomlog-aggregator-pods
  replicas: 2
  # They start together. An update still takes one at a time, and waits until it is ready.
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector:
    matchLabels:
      app.kubernetes.io/component: aggregator
  template:
    metadata:
      labels:
        app.kubernetes.io/component: aggregator
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: aggregator
      containers:
        - name: roomlog
          image: roomlog-aggregator
          args: [aggregator]
          envFrom:
            - configMapRef: { name: roomlog }
            - secretRef: { name: roomlog-aggregator, optional: true }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 5Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: roomlog-aggregator-pods
spec:
  clusterIP: None
  # A pod that is not ready is the one whose metrics matter.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: aggregator
  ports:
    - { name: metrics, port: 9464, targetPort: metrics }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: roomlog-aggregator
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: aggregator
