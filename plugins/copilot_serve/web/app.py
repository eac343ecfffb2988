"""Assembles the web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import metadata

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.cors import CORSMiddleware

from ..config import WebConfig
from ..service import Service
from .api import api_routes
from .guards import OriginGuard, RateLimit
from .monitoring import Measure, monitoring_routes
from .pages import add_pages
from .responses import ERROR_HANDLERS, Cushion

# Room for the longest message, even if JSON spells each character as two escapes.
MAX_BODY_BYTES = 64 * 1024


def create_app(service: Service, config: WebConfig) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await service.storage.close()

    # Outermost first. Refusals and failures pass through CORS, so that the widget can read them.
    middleware = [
        Middleware(Measure, service.catalog),
        Middleware(
            CORSMiddleware,
            allow_origins=config.allowed_origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Idempotency-Key"],
            expose_headers=["Retry-After"],
        ),
        Middleware(Cushion),
        Middleware(OriginGuard, config.allowed_origins),
        Middleware(RateLimit, config.requests_per_minute),
        Middleware(RequestBodyLimitMiddleware, MAX_BODY_BYTES),
    ]
    app = FastAPIOffline(
        title="Shopping Copilot",
        summary="Conversational product search that asks before it guesses.",
        version=metadata.version("shopping-copilot"),
        redoc_url=None,
        favicon_url="static/icon.svg",
        lifespan=lifespan,
        middleware=middleware,
        exception_handlers=ERROR_HANDLERS,
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's OpenTelemetry logs would quote the input that fails validation.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.include_router(api_routes(service))
    app.include_router(monitoring_routes(service))
    add_pages(app)
    return app
