# docker build -t lambdagent-lint .
# docker run --rm -v "$PWD:/configs:ro" lambdagent-lint lint /configs/
FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml README.md ./
COPY lambdagent_lint lambdagent_lint
COPY lambdagent_guard lambdagent_guard
RUN python -m venv --without-pip /opt/lambdagent \
    && python -m pip --python /opt/lambdagent/bin/python install --no-cache-dir ".[server]"

FROM python:3.13-slim
COPY --from=build /opt/lambdagent /opt/lambdagent
USER 65532:65532
WORKDIR /configs
ENTRYPOINT ["/opt/lambdagent/bin/lambdagent"]
CMD ["lint"]
