#!/usr/bin/env bash
# Installs Nochnik from this checkout on a Debian server, behind Caddy. Run again, it upgrades.
# The owner of the server reads its messages, so they are in Russian.
set -euo pipefail
umask 022

readonly VENV=/opt/nochnik/venv DATA=/var/lib/nochnik SETTINGS=/etc/nochnik.env CADDYFILE=/etc/caddy/Caddyfile
readonly EXAMPLE_DOMAIN=mafia.example.ru FIRST_LOGIN=master
SOURCE=$(dirname "$(dirname "$(readlink -f "$0")")")
readonly SOURCE

step() { printf '\n== %s\n' "$1"; }
fail() { printf '\n%s\n' "$@" >&2; exit 1; }

check_machine() {
    [ "$(id -u)" = 0 ] || fail "Нужны права root. Запустите так: sudo $0 $1"
    if ! command -v apt-get >/dev/null || [ ! -d /run/systemd/system ]; then
        fail "Нужен Debian 12 или новее, с systemd. Для других систем есть Docker: docs/deploy.md."
    fi
}

install_packages() {
    step "Ставлю пакеты Debian"
    local packages=(ca-certificates curl git iproute2 python3-venv)
    # Deadlines need a true clock, but a time daemon that the server already has may stay.
    # shellcheck disable=SC2016
    dpkg-query --show --showformat='${db:Status-Abbrev}${Provides}\n' | grep '^ii.*time-daemon' >/dev/null ||
        packages+=(systemd-timesyncd)
    apt-get update --quiet=2
    apt_install "${packages[@]}"
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Нужен Python 3.11 или новее, то есть Debian не старше 12-го."
}

apt_install() {
    DEBIAN_FRONTEND=noninteractive apt-get install --quiet=2 --yes --no-install-recommends "$@" >/dev/null
}

# Prints the domain as certificates and browsers spell it: «мафия.рф» in punycode.
domain_of() {
    local name=${1#*://}
    name=$(python3 -c 'import sys; print(sys.argv[1].encode("idna").decode().lower())' "${name%/}" 2>/dev/null) || name=
    [[ $name =~ ^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+$ ]] ||
        fail "«$1» не похоже на домен. Нужно имя вроде $EXAMPLE_DOMAIN, которое указывает на этот сервер."
    echo "$name"
}

# Goes on with the newer script, if there is one. A checkout that follows no branch is installed as it is.
update_source() {
    git -C "$SOURCE" rev-parse '@{upstream}' >/dev/null 2>&1 || return 0
    step "Проверяю, нет ли новой версии"
    local before
    before=$(git -C "$SOURCE" rev-parse HEAD)
    git -C "$SOURCE" pull --quiet --ff-only || fail "Не удалось обновить $SOURCE. На сервере ничего не изменилось."
    [ "$before" = "$(git -C "$SOURCE" rev-parse HEAD)" ] || exec "$SOURCE/deploy/install.sh" "$1"
}

install_program() {
    step "Скачиваю и собираю Ночник"
    wheels=$(mktemp -d)
    trap 'rm -rf "$wheels"' EXIT
    "$VENV/bin/pip" --version >/dev/null 2>&1 || python3 -m venv --clear "$VENV"
    # All is downloaded before the service stops, so that a game waits for seconds and not for the network.
    "$VENV/bin/pip" wheel --quiet --use-pep517 --wheel-dir "$wheels" \
        --constraint "$SOURCE/constraints.txt" "${SOURCE}[postgres]" ||
        fail "Не удалось скачать библиотеки. Если Ночник уже работал, он работает по-прежнему."
    [ ! -e /etc/systemd/system/nochnik.service ] || systemctl stop nochnik
    "$VENV/bin/pip" install --quiet --no-index --no-deps --force-reinstall "$wheels"/*.whl
}

install_files() {
    step "Настраиваю службу"
    id nochnik >/dev/null 2>&1 ||
        useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin nochnik
    install -d -o nochnik -g nochnik -m 700 "$DATA"
    install -m 755 "$SOURCE/deploy/nochnik" /usr/local/bin/
    install -m 644 "$SOURCE"/deploy/nochnik{.service,-backup.service,-backup.timer} /etc/systemd/system/
    install -D -m 644 "$SOURCE/deploy/time-wait-sync.conf" \
        /etc/systemd/system/systemd-time-wait-sync.service.d/nochnik.conf
    [ -e "$SETTINGS" ] || install -m 600 "$SOURCE/deploy/nochnik.env" "$SETTINGS"
    sed -i "s|^NOCHNIK_PUBLIC_URL=.*|NOCHNIK_PUBLIC_URL=https://$1|" "$SETTINGS"
}

# A service that starts with no master makes one, and his password would land in the journal.
add_first_master() {
    local masters
    masters=$(nochnik master list 2>/dev/null) || nochnik master list
    [ -z "$masters" ] || return 0
    nochnik master add "$FIRST_LOGIN"
    echo "Запишите пароль: он показан один раз. Новый можно задать командой: nochnik master password"
}

start_service() {
    step "Запускаю Ночник"
    systemctl daemon-reload
    systemctl enable --quiet --now nochnik nochnik-backup.timer
    curl --silent --fail --output /dev/null --retry 30 --retry-delay 2 --retry-all-errors \
        "http://127.0.0.1:$(port)/healthz" || fail "Ночник не запустился. Причину покажет: journalctl -u nochnik -n 30"
}

port() {
    # shellcheck source=/dev/null
    (. "$SETTINGS" && echo "${NOCHNIK_PORT:-8000}")
}

# True if the Caddyfile is missing, is the one that Debian ships, or serves Nochnik alone as ours does.
caddyfile_is_free() {
    [ -e "$CADDYFILE" ] || return 0
    # shellcheck disable=SC2016
    dpkg-query --show --showformat='${Conffiles}' caddy | grep "$(md5sum <"$CADDYFILE" | cut -c1-32)" >/dev/null ||
        { grep --quiet NOCHNIK_DOMAIN "$CADDYFILE" && [ "$(grep --count '^[^#[:space:]].* {$' "$CADDYFILE")" = 1 ]; }
}

# Never touches a web server that serves other sites.
set_up_https() {
    step "Настраиваю HTTPS"
    if ss --no-header --listening --tcp --processes '( sport = :80 or sport = :443 )' | grep -v '"caddy"' >/dev/null ||
        ! caddyfile_is_free; then
        echo "На сервере уже есть свой веб-сервер, и его настройки остались как были."
        echo "Направьте в нём $1 на 127.0.0.1:$(port). Образцы: $SOURCE/deploy/nginx.conf и Caddyfile."
        return 0
    fi
    apt_install caddy
    sed "s/$EXAMPLE_DOMAIN/$1/; s/127.0.0.1:8000/127.0.0.1:$(port)/" "$SOURCE/deploy/Caddyfile" >"$CADDYFILE"
    systemctl enable --quiet caddy
    systemctl reload-or-restart caddy
    curl --silent --fail --output /dev/null --max-time 10 --retry 6 --retry-delay 5 --retry-all-errors "https://$1/healthz" ||
        printf '%s\n' "По адресу https://$1 сайт пока не открывается." \
            "Проверьте, что домен указывает на этот сервер, а порты 80 и 443 открыты. Сертификат получится сам."
}

main() {
    if [ $# != 1 ] || [[ $1 == -* ]]; then
        fail "Запуск: $0 ДОМЕН" "Например: $0 $EXAMPLE_DOMAIN"
    fi
    check_machine "$1"
    install_packages
    local domain
    domain=$(domain_of "$1")
    update_source "$1"
    install_program
    install_files "$domain"
    cd "$DATA"
    first_master=$(add_first_master)
    # He must see the password even if a later step fails.
    trap 'rm -rf "$wheels"; [ -z "${first_master:-}" ] || printf "\n%s\n" "$first_master"' EXIT
    start_service
    set_up_https "$domain"
    step "Проверяю установку"
    nochnik doctor || true
    [ -z "$first_master" ] || printf '\n%s\n' "$first_master"
    first_master=
    printf '\nГотово. Пульт ведущего: https://%s\n' "$domain"
}

# On one line, since `git pull` may rewrite this file while it runs.
main "$@"; exit
