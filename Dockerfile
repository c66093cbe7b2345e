# Any image with Python 3.11 or later, pip and a shell will do.
ARG BASE=docker.io/library/python:3.13-slim

FROM ${BASE} AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/pelman \
    UV_PYTHON_DOWNLOADS=never \
    UV_COMPILE_BYTECODE=1 \
    UV_NO_CACHE=1
RUN python3 -m pip install --no-cache-dir --target /opt/uv "uv>=0.13,<0.14"
WORKDIR /src
# The dependencies come first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable

FROM ${BASE}
COPY --from=build /opt/pelman /opt/pelman
# A new named volume takes its owner from this folder.
RUN install -d -o 10001 -g 10001 /data
ENV PATH=/opt/pelman/bin:$PATH \
    PELMAN_DATABASE=/data/pelman.db \
    PELMAN_HEALTH_PORT=8080 \
    PELMAN_HEALTH_HOST=0.0.0.0
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-m", "bot.host.probe"]
ENTRYPOINT ["pelman"]
CMD ["run"]
