from io import BytesIO

from PIL import Image
from simcord.preview import _actions as preview_actions

from bot import demo


async def test_the_demo_forgets_every_picture_but_those_on_show(hall):
    await hall.start()
    for _ in range(3):
        await hall.alice.press("Options")
        await hall.alice.press("Back to my hand")
    backend = hall.env.backend
    before = hall.files_kept

    demo.free_history(hall.env)

    on_show = backend.get_message(hall.alice.screen.message.channel_id, hall.alice.screen.id).attachments
    assert hall.files_kept <= before - 6
    assert [bool(backend.cdn.get(attachment["url"])) for attachment in on_show] == [True, True]


def test_the_demo_takes_a_command_from_a_stale_page_but_not_a_press(monkeypatch):
    monkeypatch.setattr(preview_actions, "ACTION_SPECS", preview_actions.ACTION_SPECS)

    demo.accept_commands_from_stale_pages()

    specs = preview_actions.ACTION_SPECS
    assert (specs["run_command"].revision_bound, specs["click"].revision_bound) == (False, True)


async def test_the_demo_serves_the_bots_pictures_as_they_are():
    picture = BytesIO()
    Image.new("RGB", (30, 20)).save(picture, "JPEG")

    served = await demo.QuickMedia().validate("key", picture.getvalue())

    assert (served.width, served.height, served.normalized) == (30, 20, picture.getvalue())


async def test_the_real_bot_has_no_demo_commands(hall):
    assert {"play", "demo"} & {name.split()[0] for name in hall.env.bot.command_ids} == {"play"}
