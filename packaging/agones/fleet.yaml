# It needs the secret that docs/hosting.md describes, and your own name for the image.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: cub3d
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 4242
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 16
      template:
        spec:
          # A little longer than --drain, so that the last players are told why they leave.
          terminationGracePeriodSeconds: 610
          securityContext:
            fsGroup: 10001
          containers:
            - name: cub3d-server
              image: cub3d-server:0.1.0
              args:
                - --mode=deathmatch
                - --max-players=16
                - --drain=600
                - --http=0.0.0.0:9090
                - --log-format=json
              resources:
                # Enough for 26 players, by docs/performance.md. A map with much art needs more.
                requests:
                  cpu: 100m
                  memory: 64Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: data
                  mountPath: /data
                - name: identity
                  mountPath: /data/server-identity.toml
                  subPath: server-identity.toml
                  readOnly: true
          volumes:
            - name: data
              emptyDir: {}
            - name: identity
              secret:
                secretName: cub3d-identity
                defaultMode: 0440
