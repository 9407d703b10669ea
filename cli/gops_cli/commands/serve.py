"""gops serve"""

import io
import re
import threading
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from gops_cli.commands.options import bot_option, check_bots, open_saves, seed_option
from gops_cli.text.console import has_unicode

if TYPE_CHECKING:
    from gops_cli.web.addresses import Site

DEFAULT_PORT = 4646


def _origin(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    """As a browser writes it."""
    if value is None:
        return None
    try:
        url = urlsplit(value.strip().lower())
        usual_port = {"http": 80, "https": 443}[url.scheme]
        if url.hostname and url.port != 0 and not url.username and url.path in ("", "/"):
            host = url.netloc.removesuffix(f":{usual_port}").encode("idna").decode()
            return f"{url.scheme}://{host}"
    except (KeyError, ValueError):
        pass
    raise click.BadParameter(f"needs an address such as https://cards.example.org, not {value}")


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="P",
    help="With 0, any free one.",
)
@click.option("--lan", is_flag=True, help="Let other devices on your network join.")
@click.option("--host", metavar="H", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--url", callback=_origin, metavar="URL", help="Its address behind a proxy.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option("--new-key", is_flag=True, help="Make a new link, and end your logins everywhere.")
@bot_option
@seed_option
def serve(
    port: int,
    lan: bool,
    host: str | None,
    url: str | None,
    no_browser: bool,
    new_key: bool,
    bots: dict[str, str],
    seed: int | None,
) -> None:
    """Play friends and bots in a browser, from any phone or computer."""
    import webbrowser

    from gops.play.tables import Tables, announce, owner_key, sole_server
    from gops_cli.seat_names import default_name
    from gops_cli.web import server
    from gops_cli.web.addresses import EVERYWHERE, LOOPBACK, Site
    from gops_cli.web.app import make_app
    from gops_cli.web.browsers import Browsers

    if lan and host is not None:
        raise click.UsageError("give --lan or --host, not both")
    host = EVERYWHERE if lan else host or LOOPBACK
    for name, spec in bots.items():
        if name == default_name(spec) and re.search(r"[:/\\]", spec.removeprefix("./")):
            raise click.UsageError(f"guests would see {name}: give it a name with --bot NAME=BOT")
    check_bots(bots)
    saves = open_saves()
    with sole_server(saves), server.listen(host, port) as listener:
        site = Site(host, listener.getsockname()[1], url)
        announce(saves, url or site.own_url)
        key = owner_key(saves, renew=new_key)
        browsers = Browsers(key)
        link = f"{url or site.own_url}/#key="  # A browser sends no server what follows a #.

        def welcome() -> None:
            click.echo(f"Your table: {link}{key}")
            click.echo("That link opens your own saves, so keep it to yourself.")
            if url:
                click.echo(f"The proxy should pass requests to {site.own_url}")
            _invite(site)
            click.echo("Ctrl-C stops the server. Every bid is saved.")
            if not no_browser:  # Some browsers do not return until they are closed.
                once = link + browsers.single_use_key()
                threading.Thread(target=webbrowser.open, args=(once,), daemon=True).start()

        app = make_app(Tables(saves, bots=bots, seed=seed), site, browsers)
        server.run(app, listener, welcome)


def _invite(site: "Site") -> None:
    from gops_cli.web.addresses import is_loopback

    if urls := site.guest_urls():
        click.echo(f"\nOther devices: {urls[0]}")
        _echo_qr_code(urls[0])
        if urls[1:]:
            click.echo(f"If a phone cannot reach that, try {' or '.join(urls[1:])}")
    elif is_loopback(site.host):
        click.echo("Only this computer can connect. To let phones join, add --lan.")
    else:
        click.echo("This computer is on no network, so other devices cannot connect yet.")


def _echo_qr_code(url: str) -> None:
    import segno

    picture, in_blocks = io.StringIO(), has_unicode()
    segno.make_qr(url).terminal(picture, border=2, compact=in_blocks)
    for line in picture.getvalue().splitlines():
        if in_blocks:  # They stand for the light squares, whatever the terminal's colours.
            click.secho(line, fg="bright_white", bg="black")
        else:  # It is drawn in reverse video, which must not be stripped.
            click.echo(line, color=True)
