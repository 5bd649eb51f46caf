"""The camera in the show: from a frame to the console, and on to the Win graphic."""

import io
import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import expect

from tests.hands import FELT, face, picture, png, video
from tests.service import Service, eventually
from tests.table import draw

HAND = "234m406p78s99s - 6s - 7z* 77z"
WIN = {"mode": "win", "seat": 1}


def frame(words=HAND, **options):
    return picture(words, size=(1280, 720), at=(200, 520), **options)


def proposed(service, image=None, form=WIN):
    files = (
        {"photo": ("hand.png", image if isinstance(image, bytes) else png(image))} if image else {}
    )
    data = {"draft": json.dumps({"form": form})}
    return service.request("POST", "/console/camera", data=data, files=files).json()


def test_from_a_video_through_one_fixed_tile_to_the_win_graphic(service, pages, tmp_path):
    def smudged(tile):
        return Image.blend(face("3m"), face("2m"), 0.66) if tile == "3m" else face(tile)

    source = video(tmp_path / "卓 1.avi", frame(faces=smudged))
    page = pages.open(service, "season/camera")
    page.get_by_label("The picture comes from").select_option("video")
    page.get_by_label("Its name, number").fill(source["name"])
    page.get_by_label("Seat 2").check()
    shown = eventually(
        lambda: (box := page.locator("#picture img").bounding_box()) and box["width"] and box
    )
    page.mouse.move(shown["x"] + shown["width"] * 0.1, shown["y"] + shown["height"] * 0.66)
    page.mouse.down()
    page.mouse.move(shown["x"] + shown["width"] * 0.9, shown["y"] + shown["height"] * 0.87)
    page.mouse.up()
    expect(page.get_by_text("Seat 2 ✓")).to_be_visible()

    service.begin()
    console, overlay = pages.console(service), pages.open(service, "overlay")
    console.press("o 1z Enter 2t x")
    expect(console.page.locator(".doubtful")).to_have_count(1, timeout=20_000)
    assert (service.state()["game"]["hands"], console.overflows()) == ([], False)
    console.page.locator(".doubtful").click()
    console.settle()
    console.page.locator(".palette").get_by_alt_text("3m").click()
    expect(console.page.locator(".doubtful")).to_have_count(0)
    expect(console.preview).to_contain_text("Chun")
    console.press("Enter")
    expect(overlay.locator("#win .shown img")).to_have_count(14)
    assert service.entries()[-1]["event"]["winners"][0]["hand"] == {
        "closed": "234m406p7899s",
        "win_tile": "6s",
        "melds": [{"type": "pon", "tiles": "777z"}],
        "dora_indicators": ["1z"],
    }


def test_a_frame_comes_from_a_source_in_obs_and_the_same_key_reads_waits(
    service, studio, pages, tmp_path
):
    frame("234m456p23456s99s").save(file := tmp_path / "table.png")
    studio.start()
    own = {"sceneName": "Scene", "inputName": "天カメ", "inputSettings": {"file": str(file)}}
    studio.call("CreateInput", inputKind="image_source", **own)
    region = {"seat": 0, "source": {"kind": "obs", "name": "天カメ"}}
    service.configure(obs=studio.settings, regions=[region])
    service.begin()
    eventually(lambda: "proposal" in proposed(service, form={"mode": "waits", "seat": 0}))
    console = pages.console(service)
    console.press("1w x")
    expect(console.page.locator(".form .waits img")).to_have_count(3)
    studio.kill()
    expect(console.page.locator(".lamp.camera.ill")).to_be_visible(timeout=20_000)


def test_typing_is_never_overwritten_and_an_unclear_winning_tile_is_asked_for(
    service, pages, tmp_path
):
    source = video(tmp_path / "table.avi", frame("234m456p234567s99s"))
    service.configure(regions=[{"seat": 1, "source": source}])
    service.begin()
    console = pages.console(service)
    console.press("o 1z Enter 23 i 19m x")
    expect(console.page.locator(".offer img")).to_have_count(14, timeout=20_000)
    expect(console.page.locator(".field-hand img")).to_have_count(2)
    console.press("x Enter")
    expect(console.page.locator("#refused")).to_contain_text("Which is the winning tile?")
    console.press("7s Enter")
    assert service.entries()[-1]["event"]["winners"][0]["hand"]["win_tile"] == "7s"


def test_a_proposal_for_an_earlier_hand_or_another_seat_is_dropped(service):
    def hand_with(proposal, seat=1):
        draft = {"form": WIN | {"seat": seat, "offered": proposal}}
        return service.request("POST", "/console/view", json=draft).json()["draft"]["form"]["hand"]

    service.begin()
    proposal = proposed(service, frame())["proposal"]
    assert (hand_with(proposal), hand_with(proposal, seat=2)) == ("234m406p78996s", "")
    service.enter(draw())
    assert hand_with(proposal) == ""


def test_it_adds_the_winning_tile_to_the_waits_and_leaves_a_whole_typed_hand_alone(service):
    def hand_after(typed):
        draft = {"form": WIN | {"hand": typed, "melds": "777z", "offered": proposal}}
        return service.request("POST", "/console/view", json=draft).json()["draft"]["form"]["hand"]

    service.begin()
    proposal = proposed(service, frame())["proposal"]
    assert hand_after("9978s406p234m") == "9978s406p234m6s"
    assert hand_after("234m406p67899s") == "234m406p67899s"


def test_what_cannot_be_read_gets_a_message_and_no_hand(service, tmp_path):
    service.begin()
    covered = frame()
    ImageDraw.Draw(covered).ellipse((380, 470, 640, 760), "#d9a884")
    assert "no camera yet" in proposed(service)["error"]
    assert "in the way" in proposed(service, covered)["error"]
    assert "No tiles" in proposed(service, Image.new("RGB", (640, 360), FELT))["error"]
    assert "not a whole PNG" in proposed(service, b"broken")["error"]
    assert "64,000,000 pixels" in proposed(service, Image.new("1", (9000, 9000)))["error"]
    service.configure(regions=[{"seat": 1, "source": {"kind": "device", "name": "63"}}])
    assert "unplugged" in proposed(service)["error"]
    eventually(lambda: "unplugged" in service.console())


def test_one_photo_teaches_it_a_strange_set(service):
    def strange(tile):
        """Its one of bamboo is a flower of four dragons."""
        if tile != "1s":
            return face(tile)
        own, half = face("5z").copy(), face("6z").crop((8, 14, 46, 58)).resize((20, 28))
        for x, y in ((6, 7), (27, 7), (6, 37), (27, 37)):
            own.paste(ImageOps.flip(half) if y > 7 else half, (x, y))
        return own

    def learn(*rows):
        return service.form(
            "camera/tiles", {"photo": ("set.png", png(picture(*rows, faces=strange)))}
        )

    service.begin()
    hand = frame("234m456p11123s99p - 4s", faces=strange)
    before = proposed(service, hand)["proposal"]
    assert before["hand"] != "234m456p11123s99p4s" or before["doubts"]
    assert "27 tiles" in learn("123456789m", "123456789p", "123456789s")["error"]
    assert "out of order" in learn("213456789m", "123456789p", "123456789s", "1234567z")["error"]
    assert learn("123456789m", "123456789p", "123456789s", "1234567z0m0p0s") == {}
    service.restart()
    after = proposed(service, hand)["proposal"]
    assert (after["hand"], after["doubts"]) == ("234m456p11123s99p4s", [])


def test_without_opencv_the_rest_works_and_the_console_says_how_to_add_it(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['cv2'] = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Service(tmp_path / "data") as service:
        service.begin()
        assert "pip install opencv-python" in proposed(service)["error"]
        assert service.enter(draw())["game"]["round"] == "E2"


def test_a_photo_is_read_with_no_set_up(service, pages):
    service.begin()
    console = pages.console(service)
    console.press("2t")
    with console.page.expect_file_chooser() as asked:
        console.tap("Photo")
    asked.value.set_files({"name": "hand.png", "mimeType": "image/png", "buffer": png(frame())})
    expect(console.page.locator(".field-melds img")).to_have_count(3, timeout=20_000)


def test_a_stream_is_read_and_its_end_is_reported(service):
    frame().save(jpeg := io.BytesIO(), "JPEG", quality=90)
    ended = Event()

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=next")
            self.end_headers()
            part = b"--next\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg.getvalue() + b"\r\n"
            with suppress(OSError):
                while not ended.wait(0.03):
                    self.wfile.write(part)

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as camera:
        Thread(target=camera.serve_forever, daemon=True).start()
        source = {"kind": "video", "name": f"http://127.0.0.1:{camera.server_port}/"}
        service.configure(regions=[{"seat": 1, "source": source}])
        service.begin()
        assert eventually(lambda: proposed(service).get("proposal"), 40)["melds"] == "777z"
        ended.set()
        eventually(lambda: "gives no picture" in service.console())
        camera.shutdown()
