apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: roomlog-site
spec:
  serviceName: roomlog-site-pods
  replicas: 3
  # They start together. An update still takes one at a time, and waits until it is ready.
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector:
    matchLabels:
      app.kubernetes.io/component: site
  template:
    metadata:
      labels:
        app.kubernetes.io/component: site
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: site
      containers:
        - name: roomlog
          image: roomlog-site
          args: [site]
          envFrom:
            - configMapRef: { name: roomlog }
            - secretRef: { name: roomlog-site }
          env:
            - name: ROOMLOG_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
          ports:
            - { name: http, containerPort: 3000 }
          lifecycle:
            # Requests still arrive until the ingress has heard that this pod is going.
            preStop: { exec: { command: [sleep, '5'] } }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 20Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: roomlog-site-pods
spec:
  clusterIP: None
  # A pod that is not ready is the one whose metrics matter.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: site
  ports:
    - { name: metrics, port: 9464, targetPort: metrics }
---
apiVersion: v1
kind: Service
metadata:
  name: roomlog
spec:
  # A request that was queued is known only at its own site.
  sessionAffinity: ClientIP
  selector:
    app.kubernetes.io/component: site
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: roomlog-site
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: site
