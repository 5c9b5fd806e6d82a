"""A program that uses the API, and a person who uses pages without running their scripts."""

import html
import re
import ssl

import httpx

# Building a default TLS context takes longer than most tests, and nothing here uses TLS.
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Api:
    """Each call returns the JSON answer, having checked that it succeeded or has the status `expect`."""

    def __init__(self, url, token=None):
        self.token = token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(base_url=f"{url}/api/v1", headers=headers, verify=_NO_TLS, timeout=60)

    def close(self):
        self.http.close()

    def call(self, method, path, body=None, expect=None, **query):
        response = self.http.request(method, path, json=body, params=query or None)
        is_expected = response.is_success if expect is None else response.status_code == expect
        assert is_expected, f"{method} {path}: {response.status_code} {response.text[:500]}"
        return response.json() if "json" in response.headers.get("content-type", "") else response.content

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, {} if body is None else body, **options)

    def put(self, path, body, **options):
        return self.call("PUT", path, body, **options)

    def patch(self, path, body, **options):
        return self.call("PATCH", path, body, **options)

    def delete(self, path, **options):
        return self.call("DELETE", path, **options)


class Visitor:
    """Keeps cookies, follows redirects, and remembers the page it is on."""

    def __init__(self, url):
        self.http = httpx.Client(base_url=url, follow_redirects=True, verify=_NO_TLS, timeout=60)
        self.page = None

    def close(self):
        self.http.close()

    @property
    def text(self):
        """The present page's words, without its markup."""
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", re.sub("</?bdi>", "", self.page.text))).split())

    def open(self, path, expect=200):
        return self._arrive(self.http.get(path), expect)

    def submit(self, action, fields=None, expect=200, files=None):
        """Send a form that is on the present page, with its hidden fields."""
        pattern = rf'<form\b[^>]*\baction="{re.escape(html.escape(action))}"[^>]*>(.*?)</form>'
        form = re.search(pattern, self.page.text, re.DOTALL)
        assert form, f"{self.page.url.path} has no form for {action}"
        tags = [
            dict(re.findall(r'([\w-]+)="([^"]*)"', tag)) for tag in re.findall(r"<input\b[^>]*>", form[1])
        ]
        hidden = {tag["name"]: html.unescape(tag["value"]) for tag in tags if tag.get("type") == "hidden"}
        return self._arrive(self.http.post(action, data=hidden | (fields or {}), files=files), expect)

    def _arrive(self, response, expect):
        self.page = response
        assert response.status_code == expect, f"{response.url}: {response.status_code} {self.text[:600]}"
        return self.text
