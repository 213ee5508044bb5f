# From the root of a checkout: docker build --file deploy/Dockerfile --tag roomlog .
ARG NODE=24

FROM node:${NODE}-bookworm AS build
WORKDIR /app
COPY .npmrc package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && find dist -name '*.map' -delete

# What the bundle cannot hold. This base has the compiler that sqlite3 may need.
FROM node:${NODE}-bookworm AS modules
WORKDIR /app
COPY .npmrc package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts
RUN npm rebuild sqlite3

FROM node:${NODE}-bookworm-slim
WORKDIR /app
COPY LICENSE package.json ./
COPY --from=modules /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/apps/cli/main.js \
  && ln -s /app/dist/apps/cli/main.js /usr/local/bin/roomlog \
  && install -d -o 1000 -g 1000 /var/lib/roomlog
ENV ROOMLOG_DATA=/var/lib/roomlog/data \
  ROOMLOG_HOST=0.0.0.0 \
  ROOMLOG_METRICS_HOST=0.0.0.0 \
  ROOMLOG_METRICS_PORT=9464
# The base's user `node`, by number, which Kubernetes can tell from root.
USER 1000:1000
WORKDIR /var/lib/roomlog
VOLUME /var/lib/roomlog
EXPOSE 3000 9464
# A start that rebuilds a replica can take minutes.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30m --start-interval=2s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:9464/health/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["roomlog"]
CMD ["start"]
