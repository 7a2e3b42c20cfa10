"""Runs a command against a stand-in for Azure Resource Manager that listens on loopback only.

    python mock_arm.py FOLDER COMMAND...

It is enough for the azurerm provider to sign in with a made-up secret and to create all that a design can own. It
validates nothing: it shows what a client sends, not what Azure would accept. FOLDER keeps the resources between runs,
and `sent.json` there has the body of the last PUT to each ID.
"""

import base64
import copy
import csv
import json
import os
import re
import ssl
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from arm_evaluator import stand_in
from designs import SUBSCRIPTION
from tools import SHARED, run

Json = dict[str, Any]
Reply = tuple[int, Any]

TENANT = "11111111-1111-1111-1111-111111111111"
CLIENT = "33333333-3333-3333-3333-333333333333"
# In each kubeconfig and workspace key, so that a test can look for it.
ISSUED_SECRET = "issued-by-the-mock-7f3a"
ROLE_DEFINITIONS = f"/subscriptions/{SUBSCRIPTION}/providers/Microsoft.Authorization/roleDefinitions"
KUBECONFIG = f"""\
apiVersion: v1
kind: Config
clusters: [{{name: mock, cluster: {{server: "https://mock.invalid", certificate-authority-data: {ISSUED_SECRET}}}}}]
users: [{{name: mock, user: {{token: {ISSUED_SECRET}, client-key-data: {ISSUED_SECRET}}}}}]
"""


def unsigned_token() -> str:
    """A JWT whose claims clients read, and whose signature they never check."""
    claims = {"tid": TENANT, "oid": CLIENT, "appid": CLIENT, "exp": int(time.time()) + 3600}
    parts = [json.dumps({"alg": "none"}), json.dumps(claims), "unsigned"]
    return ".".join(base64.urlsafe_b64encode(part.encode()).decode().rstrip("=") for part in parts)


def identity_of(resource_id: str, path: str) -> Json:
    return {key: stand_in(resource_id, f"{path}.{key}") for key in ("clientId", "objectId")}


def node_group(cluster_id: str, location: str) -> str:
    segments = cluster_id.split("/")
    return f"MC_{segments[4]}_{segments[-1]}_{location}"


def complete_cluster(cluster: Json) -> None:
    """Adds what Azure works out for a cluster."""
    own_id, properties = cluster["id"], cluster["properties"]
    group = properties.get("nodeResourceGroup") or node_group(own_id, cluster["location"])
    providers = f"/subscriptions/{SUBSCRIPTION}/resourceGroups/{group}/providers"
    identities = f"{providers}/Microsoft.ManagedIdentity/userAssignedIdentities"
    properties.update(nodeResourceGroup=group, fqdn=f"{cluster['name']}.invalid")
    if cluster.get("identity", {}).get("type") == "SystemAssigned":
        cluster["identity"].update(principalId=stand_in(own_id, "identity.principalId"), tenantId=TENANT)
    if "identity" in cluster:
        kubelet = identity_of(own_id, "properties.identityProfile.kubeletidentity")
        properties.setdefault(
            "identityProfile",
            {"kubeletidentity": {"resourceId": f"{identities}/{cluster['name']}-agentpool", **kubelet}},
        )
    if properties.get("oidcIssuerProfile", {}).get("enabled"):
        properties["oidcIssuerProfile"]["issuerURL"] = stand_in(own_id, "properties.oidcIssuerProfile.issuerURL")
    holders = {f"addonProfiles.{name}": addon for name, addon in properties.get("addonProfiles", {}).items()}
    holders["ingressProfile.webAppRouting"] = properties.get("ingressProfile", {}).get("webAppRouting", {})
    for path, holder in holders.items():
        holder["identity"] = {"resourceId": f"{identities}/addon", **identity_of(own_id, f"properties.{path}.identity")}
    # Azure never gives a secret back.
    properties.get("windowsProfile", {}).pop("adminPassword", None)
    properties.get("servicePrincipalProfile", {}).pop("secret", None)


class Arm:
    """The answers, and the resources created so far, by their IDs in lower case."""

    def __init__(self, resources: dict[str, Json], sent: dict[str, Json]) -> None:
        self.url = ""
        self.resources = resources
        self.sent = sent
        with (SHARED / "reference" / "roles.csv").open(encoding="utf-8") as file:
            self.roles: list[Json] = [
                {"id": f"{ROLE_DEFINITIONS}/{guid}", "name": guid, "properties": {"roleName": name}}
                for name, guid, *_ in list(csv.reader(file))[1:]
            ]

    def answer(self, method: str, path: str, query: dict[str, list[str]], body: Json) -> Reply:
        key = path.lower()
        if (fixed := self.sign_in(key) or self.look_up(key, query)) is not None:
            return 200, fixed
        if method == "PUT":
            self.sent[key] = body
            return self.put(path, body)
        if key in self.resources:
            return 200, self.resources[key]
        if method == "GET" and key.count("/") % 2 == 1:  # An odd number of segments names a collection.
            return 200, {"value": [each for own, each in self.resources.items() if own.rsplit("/", 1)[0] == key]}
        return 404, {"error": {"code": "ResourceNotFound", "message": path}}

    def sign_in(self, path: str) -> Json | None:
        if path == "/metadata/endpoints":
            return {
                "name": "Mock",
                "resourceManager": self.url,
                "microsoftGraphResourceId": self.url,
                "authentication": {
                    "loginEndpoint": self.url,
                    "audiences": [self.url],
                    "tenant": "common",
                    "identityProvider": "AAD",
                },
                "suffixes": {"keyVaultDns": "vault.invalid", "storage": "storage.invalid"},
            }
        if path.endswith("/token"):
            return {"access_token": unsigned_token(), "token_type": "Bearer", "expires_in": 3600}
        return None

    def look_up(self, path: str, query: dict[str, list[str]]) -> Json | None:
        if path.endswith("/roledefinitions"):
            wanted = query.get("$filter", [""])[0]
            return {"value": [role for role in self.roles if f"'{role['properties']['roleName']}'" in wanted]}
        if "/roledefinitions/" in path:
            return next((role for role in self.roles if path.endswith(role["name"])), None)
        if credential := re.search("/listcluster(user|admin)credential$", path):
            name = f"cluster{credential[1].capitalize()}"
            return {"kubeconfigs": [{"name": name, "value": base64.b64encode(KUBECONFIG.encode()).decode()}]}
        if path.endswith("/sharedkeys"):
            return {"primarySharedKey": ISSUED_SECRET, "secondarySharedKey": ISSUED_SECRET}
        if path.endswith("/availableagentpoolversions"):
            versions = [{"kubernetesVersion": f"1.{minor}.0"} for minor in range(28, 40)]
            return {"properties": {"agentPoolVersions": versions}}
        if path.endswith("/soa/@"):
            return {"properties": {"ttl": 3600, "soaRecord": {"email": "mock.invalid", "host": "mock.invalid"}}}
        return None

    def put(self, path: str, body: Json) -> Reply:
        """Stores the body as a resource that is ready at once, and echoes it."""
        resource = {**copy.deepcopy(body), "id": path, "name": path.rsplit("/", 1)[1]}
        properties = resource.setdefault("properties", {})
        properties["provisioningState"] = "Succeeded"
        self.resources[path.lower()] = resource
        kind = path.lower().split("/")[-2]
        if kind == "userassignedidentities":
            properties.update(
                {key: stand_in(path, f"properties.{key}") for key in ("principalId", "clientId")}, tenantId=TENANT
            )
        elif kind == "managedclusters":
            complete_cluster(resource)
            for pool in properties.get("agentPoolProfiles", []):
                self.put(f"{path}/agentPools/{pool['name']}", {"properties": pool})
        elif kind in ("subnets", "routes", "securityrules"):
            self.list_in_parent(resource)
        elif kind == "roleassignments":
            properties["scope"] = re.split("/providers/microsoft.authorization/", path, flags=re.IGNORECASE)[0]
            return 201, resource
        return 200, resource

    def list_in_parent(self, child: Json) -> None:
        parent_id, key, _ = child["id"].rsplit("/", 2)
        parent = self.resources[parent_id.lower()]["properties"]
        parent[key] = [*(each for each in parent.get(key) or [] if each["name"] != child["name"]), child]


def handler_for(arm: Arm) -> type[BaseHTTPRequestHandler]:
    lock = threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def respond(self) -> None:
            url = urlsplit("/" + self.path.lstrip("/"))
            path = unquote(re.sub("/+", "/", url.path)).rstrip("/")
            raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            # The form that signs in is neither parsed nor kept.
            body = json.loads(raw) if raw.startswith(b"{") else {}
            with lock:
                status, reply = arm.answer(self.command, path, parse_qs(url.query), body)
                payload = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(payload)))
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(payload)

        do_GET = do_PUT = do_POST = respond

        def log_message(self, format: str, *args: Any) -> None:
            """Stays quiet: the command's output is what a test reads."""

    return Handler


class Server(ThreadingHTTPServer):
    request_queue_size = 512


def certificate(folder: Path) -> tuple[Path, Path]:
    public, private = folder / "cert.pem", folder / "key.pem"
    if not public.exists():
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", str(private)]
        subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
        run(["openssl", "req", "-x509", "-days", "2", *key, *subject, "-out", public])
    return public, private


def main(folder: Path, command: list[str]) -> int:
    files = [folder / "resources.json", folder / "sent.json"]
    kept: list[Json] = [json.loads(file.read_text()) if file.exists() else {} for file in files]
    arm = Arm(*kept)
    public, private = certificate(folder)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(public, private)
    with Server(("127.0.0.1", 0), handler_for(arm)) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        host = f"127.0.0.1:{server.server_port}"
        arm.url = f"https://{host}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # Nothing of the caller's own sign-in may reach the provider.
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("ARM_", "AZURE_"))}
        environment.update(
            SSL_CERT_FILE=str(public),
            ARM_METADATA_HOSTNAME=host,
            ARM_TENANT_ID=TENANT,
            ARM_SUBSCRIPTION_ID=SUBSCRIPTION,
            ARM_CLIENT_ID=CLIENT,
            ARM_CLIENT_SECRET="not-a-secret",
            ARM_USE_CLI="false",
            ARM_USE_MSI="false",
            ARM_USE_OIDC="false",
            ARM_RESOURCE_PROVIDER_REGISTRATIONS="none",
            ARM_PROVIDER_ENHANCED_VALIDATION="false",
        )
        status = subprocess.run(command, env=environment, check=False).returncode
    for file, content in zip(files, kept, strict=True):
        file.write_text(json.dumps(content))
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
