"""Installs the latest commit from a wheel and from a git URL, outside the checkout, and plays on each.

python -m tests.benchmarks.installs [PYTHON...] plays on installs that exist instead. Installing needs PyPI.
"""

import asyncio
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from random import Random

from rules.games import GAMES
from tests.live.people import Member, Pair
from tests.live.stub import TOKEN, DiscordStub, errors_in

ROOT = Path(__file__).resolve().parents[2]
URL = f"git+{ROOT.as_uri()}"
SECONDS_TO_PLAY = 240
NOT_THE_CHECKOUT = "import bot; assert bot.__file__.startswith(sys.prefix), bot.__file__"


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "-q", "--disable-pip-version-check", *arguments], check=True)


def install(source, folder):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    python = folder / "bin" / "python"
    pip("--python", python, "install", "-c", ROOT / "requirements.txt", source)
    return python


async def play(stub, first_id, game):
    pair, rng, steps = Pair(stub, first_id), Random(first_id), 1
    await pair.start(game)
    while await pair.step(rng):
        steps += 1
    assert pair.over, "the match went missing"
    answer = await Member(stub, first_id).slash("rule", question="how do I win", game=game.key)
    assert "win" in answer.text.lower(), answer.text
    return f"{game.key} in {steps} steps"


async def check(python):
    # The bot starts in the working directory, from which Python would import the checkout.
    with tempfile.TemporaryDirectory() as folder, chdir(folder), tempfile.TemporaryFile() as log:
        async with DiscordStub().serving() as stub:
            bot = await stub.run_bot(
                python=python,
                prelude=NOT_THE_CHECKOUT,
                log=log,
                PYTHONPATH="",
                DISCORD_TOKEN=TOKEN,
                DUELHALL_DATABASE="duelhall.db",
                DUELHALL_USER_LIMIT="100000",
            )
            try:
                async with asyncio.timeout(SECONDS_TO_PLAY):
                    played = [await play(stub, 100 * n, game) for n, game in enumerate(GAMES.values(), 1)]
                health = await asyncio.create_subprocess_exec(Path(python).with_name("duelhall"), "health")
                assert await health.wait() == 0
            finally:
                if bot.returncode is None:
                    bot.terminate()
                await bot.wait()
                assert not errors_in(log), errors_in(log)
    assert bot.returncode == 0
    assert any(message.attachments for message in stub.world.public), "no board was drawn"
    print(f"{python} played {' and '.join(played)}")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, pythons = Path(name), sys.argv[1:]
        if not pythons:
            pip("wheel", "--no-deps", "--wheel-dir", folder, URL)
            (wheel,) = folder.glob("*.whl")
            print(f"{wheel.name}: {wheel.stat().st_size // 1024} KB")
            pythons = [install(wheel, folder / "from-wheel"), install(URL, folder / "from-git")]
        for python in pythons:
            asyncio.run(check(python))


if __name__ == "__main__":
    main()
