from contextlib import closing

import pytest

from tests.obs.relay import Relay
from tests.service import VIEWER, eventually, tenbo


@pytest.fixture
def relay(studio):
    studio.start()
    with closing(Relay(studio)) as own:
        yield own


def test_one_button_adds_the_overlay_once_and_spares_the_users_sources(
    service, studio, relay, pages
):
    own = {"sceneName": "Scene", "inputName": "Tenbo", "inputSettings": {"width": 7}}
    studio.call("CreateInput", inputKind="color_source_v3", **own)
    studio.call("CreateScene", sceneName="Wide")
    page = pages.open(service, "season/broadcast")
    page.get_by_label("Port").fill(str(relay.settings["port"]))
    page.get_by_label("Password").fill(relay.settings["password"])
    page.get_by_role("button", name="Connect").click()
    for scene in ("Scene", "Wide"):
        page.get_by_role("checkbox", name=scene).check()
    page.get_by_role("button", name="Add the overlay to OBS").click()
    page.get_by_text("The overlay was added to").wait_for()

    assert (list(studio.items("Scene")), list(studio.items("Wide"))) == (
        ["Tenbo", "Tenbo (2)"],
        ["Tenbo (2)"],
    )
    assert studio.call("GetInputSettings", inputName="Tenbo")["inputSettings"] == {"width": 7}
    ours = studio.call("GetInputSettings", inputName="Tenbo (2)")["inputSettings"]
    assert (ours["width"], ours["height"], ours["url"]) == (
        1280,
        720,
        f"{service.url}/overlay?table=1&obs=1&key={VIEWER}",
    )

    relay.asked.clear()
    assert service.form("obs-setup", scene=["Scene", "Wide"]) == {
        "said": "The overlay is already there."
    }
    assert {each["requestType"][:3] for each in relay.asked} <= {"Get", "Pre"}


def test_the_command_does_the_same_and_a_blank_source_is_revived(service, studio, relay):
    def set_up():
        options = ("--data", service.folder, "--port", relay.settings["port"])
        run = tenbo("obs", "setup", *options, TENBO_OBS_PASSWORD=relay.settings["password"])
        return run.stdout + run.stderr

    assert [set_up(), set_up()] == [
        "The overlay was added to: Scene\n",
        "The overlay is already there.\n",
    ]
    service.configure(obs=relay.settings)
    pressed = eventually(lambda: relay.requests("PressInputPropertiesButton"))
    assert pressed[0] == {"inputName": "Tenbo", "propertyName": "refreshnocache"}
