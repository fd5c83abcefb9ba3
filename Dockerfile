# Debian, not Alpine: Temporal's worker needs glibc.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts --no-audit
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit

FROM node:22-bookworm-slim
# Temporal's worker checks TLS against the system's certificates.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/migrations migrations
COPY --from=build /app/dist dist
RUN chmod -R a+rX package.json migrations && ln -s /app/dist/bin/constellation.js /usr/local/bin/constellation
# The container keeps no state, and may run under any user id.
ENV NODE_ENV=production CONSTELLATION_HOST=0.0.0.0 CONSTELLATION_HOME=/tmp/constellation
USER node
EXPOSE 7420
ENTRYPOINT ["constellation"]
CMD ["serve"]
