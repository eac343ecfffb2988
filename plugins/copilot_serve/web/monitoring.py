"""/healthz, and Prometheus metrics summed over the workers."""

from collections.abc import Iterator
from time import perf_counter

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .. import schema
from ..catalog.live import LiveCatalog
from ..service import Service, ping
from .responses import json_response

_REQUESTS = Counter("copilot_requests", "Requests answered.", ["operation", "status"])
_SECONDS = Histogram(
    "copilot_request_seconds",
    "Time taken to answer.",
    ["operation"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
_FAULTS = Counter("copilot_faults", "Failures that a turn survived, by plugin or engine.", ["part"])


class Measure:
    """Labels a request with its route's name. Paths hold ids, and are without number."""

    def __init__(self, app: ASGIApp, catalog: LiveCatalog) -> None:
        self._app, self._catalog = app, catalog

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = perf_counter()

        async def measured_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                operation = getattr(scope.get("route"), "name", "other")
                _REQUESTS.labels(operation, message["status"]).inc()
                _SECONDS.labels(operation).observe(perf_counter() - started)
                self._collect_faults()
            await send(message)

        await self._app(scope, receive, measured_send)

    def _collect_faults(self) -> None:
        faults = self._catalog.store.faults
        while faults:
            part, count = faults.popitem()
            _FAULTS.labels(part).inc(count)


class _CatalogGauges(Collector):
    def __init__(self, catalog: LiveCatalog) -> None:
        self._catalog = catalog

    def collect(self) -> Iterator[GaugeMetricFamily]:
        products, is_stale = len(self._catalog.store.index), self._catalog.problem is not None
        yield GaugeMetricFamily("copilot_catalog_products", "Products being served.", products)
        yield GaugeMetricFamily("copilot_catalog_stale", "1 while the file is refused.", is_stale)


def monitoring_routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["monitoring"])
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(_CatalogGauges(service.catalog))

    @router.get("/healthz", response_model=schema.Health, responses={503: {"model": schema.Error}})
    async def health() -> Response:
        """503 while the conversation store is down. A refused catalog is `stale`, and still 200."""
        await ping(service.storage)
        index, problem = service.catalog.store.index, service.catalog.problem
        catalog = {"products": len(index), "fingerprint": index.fingerprint, "problem": problem}
        return json_response({"status": "stale" if problem else "ok", "catalog": catalog})

    @router.get("/metrics", response_class=Response)
    async def metrics() -> Response:
        """In Prometheus's text format."""
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    return router
