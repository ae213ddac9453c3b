"""Short runs of commands and presses that tests of several features share."""


async def add_ruling(judge, text, **subject):
    await judge.slash("staff ruling", **subject)
    return await judge.fill(text=text)


async def press(person, *labels):
    for label in labels:
        await person.press(label)
    return person.screen


async def duel(hall, host, guest, deck="Undertow", **options):
    await host.slash("play", opponent=guest, deck=deck, **options)
    await guest.press("Accept, rated" if options.get("rated") else "Accept", hall.public[-1])
    await guest.press("Wildfire")
    await host.open_hand()
