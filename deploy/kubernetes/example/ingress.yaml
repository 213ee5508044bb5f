# Tell your controller to keep each caller at one site, and not to buffer /api/v1/stream.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: roomlog
spec:
  tls:
    - { hosts: [rooms.example.com], secretName: roomlog-tls }
  rules:
    - host: rooms.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: roomlog, port: { name: http } } }
