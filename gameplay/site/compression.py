"""Pages are drawn for each request, so they get a quicker gzip than Django's."""

import gzip
import io
import secrets
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

LEVEL = 2
SHORTEST = 200


class QuickGZipMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code in (HTTPStatus.NOT_MODIFIED, HTTPStatus.PARTIAL_CONTENT):
            return response  # Django would give WhiteNoise's empty reply a body.
        is_wanted = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        if is_wanted and isinstance(response, HttpResponse) and len(response.content) >= SHORTEST:
            packed = io.BytesIO()
            # As in Django, a name of random length hides the page's own from BREACH.
            name = "a" * secrets.randbelow(self.max_random_bytes)
            with gzip.GzipFile(name, "wb", LEVEL, packed, mtime=0) as file:
                file.write(response.content)
            response.content = packed.getvalue()
            response["Content-Encoding"], response["Content-Length"] = "gzip", packed.tell()
            patch_vary_headers(response, ["Accept-Encoding"])
        return super().process_response(request, response)
