"""A server's own pictures on a phone's screen."""

from tests.pictures.files import photographs


async def test_pictures_from_the_form_are_saved(demo):
    await demo.type("/pelman-admin add-pack name: pets")
    files = [
        {"name": name, "mimeType": "image/jpeg", "buffer": data}
        for name, data in photographs(["Rex", "Tom", "Kaa", "Nemo"]).items()
    ]
    await demo.sheet.locator("[type=file]").set_input_files(files)
    await demo.submit()
    await demo.press("Save")
    assert "4 pictures" in await demo.text(demo.private)


async def test_a_practice_with_the_sample_pack_fits_and_holds_still(demo):
    await demo.type("/pelman practice pack: photos")
    tops = {label: box["top"] for label, box in (await demo.card_boxes(demo.private)).items()}
    for label in "A1", "C2", "F3":
        await demo.tap_card(label, demo.private)
        assert await demo.wrapped() == []
        boxes = await demo.card_boxes(demo.private)
        assert {label: box["top"] for label, box in boxes.items()} == tops
