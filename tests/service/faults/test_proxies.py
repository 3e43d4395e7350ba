"""The proxy examples of deploy/, with only their ports and certificates changed, before a real service."""

import re
import shutil
import signal
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
import trustme

from tests.service.faults.commands import nochnik
from tests.service.faults.live import wait_until
from tests.support.club import LOGIN, PASSWORD, Club
from tests.support.dovecot import HOST, free_port
from tests.support.needs import need

DEPLOY = Path(__file__).parents[3] / "deploy"


def caddy(folder, port, upstream):
    config = (DEPLOY / "Caddyfile").read_text()
    config = config.replace("\n{\n", f"\n{{\nadmin off\nauto_https off\ndefault_sni {HOST}\n")
    config = config.replace(
        "\treverse_proxy", f"bind {HOST}\ntls {folder}/site.pem {folder}/site.pem\nreverse_proxy"
    )
    (folder / "Caddyfile").write_text(config)
    places = {"NOCHNIK_DOMAIN": f"https://{HOST}:{port}", "NOCHNIK_UPSTREAM": upstream, "HOME": str(folder)}
    return [need(shutil.which("caddy"), "Caddy"), "run"], places


def nginx(folder, port, upstream):
    site = (DEPLOY / "nginx.conf").read_text().replace("127.0.0.1:8000", upstream)
    site = site.replace("listen 80", f"listen {HOST}:{free_port()}").replace(
        "listen 443", f"listen {HOST}:{port}"
    )
    site = re.sub(r"/etc/letsencrypt/\S+\.pem", f"{folder}/site.pem", site)
    temporary = "".join(
        f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log log; {temporary}\n{site} }}"
    )
    program = need(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx")
    return [program, "-p", folder, "-c", "nginx.conf", "-e", "log"], {}


def answer(browser, path):
    with suppress(httpx.ConnectError):
        return browser.get(path)


@pytest.mark.parametrize("proxy", [caddy, nginx])
def test_masters_and_players_get_in_over_https_and_no_personal_link_is_logged(tmp_path, proxy):
    club = Club(tmp_path / "data", mailbox=False)
    link = club.new_game().see(lambda tx: tx.game.seats[0].link)
    club.world.close()
    authority, trust, port, upstream = trustme.CA(), ssl.create_default_context(), free_port(), free_port()
    authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    authority.configure_trust(trust)
    url = f"https://{HOST}:{port}"
    command, environment = proxy(tmp_path, port, f"{HOST}:{upstream}")
    options = ("--port", upstream, "--public-url", url, "--data-dir", tmp_path / "data")
    with (
        nochnik(tmp_path / "service log", "serve", *options) as service,
        (tmp_path / "log").open("ab") as log,
        subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=log) as process,
        httpx.Client(
            base_url=url, verify=trust, follow_redirects=True, trust_env=False, timeout=60
        ) as browser,
    ):
        try:
            service.wait_for("Ночник работает")
            form = wait_until(lambda: answer(browser, "/login"))
            token = re.search(r'name="csrf_token" value="([^"]+)"', form.text)[1]
            fields = {"csrf_token": token, "login": LOGIN, "password": PASSWORD}
            assert "Осенняя игра" in browser.post("/login", data=fields, headers={"Referer": url}).text
            assert "Юля" in browser.get(f"/l/{link}").text
            assert {cookie.secure for cookie in browser.cookies.jar} == {True}

            service.stop(signal.SIGTERM)
            assert [browser.get(path).status_code for path in (f"/l/{link}", "/login")] == [502, 502]
        finally:
            process.terminate()
    assert "502" in (tmp_path / "log").read_text()
    assert link not in (tmp_path / "log").read_text()
