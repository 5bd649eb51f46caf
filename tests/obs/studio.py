"""A real OBS on a virtual screen, with a profile of its own."""

import os
import shutil
import subprocess
from configparser import ConfigParser
from contextlib import closing, suppress
from pathlib import Path

from overlay.obs.client import Client
from overlay.store.settings import Obs
from scoring.refusal import Refusal
from tests.programs import missing
from tests.service import eventually, free_port

PASSWORD = "a password for OBS"
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def write_ini(path, **sections):
    ini = ConfigParser()
    ini.optionxform = str
    ini.read_dict(sections)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        ini.write(file, space_around_delimiters=False)


class Studio:
    def __init__(self, home):
        if not all(map(shutil.which, ("obs", "Xvfb", "cc"))):
            missing(
                "This needs Linux and: apt install obs-studio obs-plugins xvfb libgl1-mesa-dri gcc"
            )
        self.settings = {"enabled": True, "port": free_port(), "password": PASSWORD}
        self.process = None
        config = home / ".config" / "obs-studio"
        server = {"ServerEnabled": "true", "FirstLoad": "false", "AuthRequired": "true"}
        write_ini(
            config / "global.ini",
            General={"FirstRun": "true"},
            Basic={"Profile": "tenbo", "ProfileDir": "tenbo"},
            BasicWindow={"PreviewEnabled": "false"},
            OBSWebSocket=server | {"ServerPort": self.settings["port"], "ServerPassword": PASSWORD},
        )
        video = {
            "BaseCX": 1280,
            "BaseCY": 720,
            "OutputCX": 320,
            "OutputCY": 180,
            "FPSType": 1,
            "FPSInt": 5,
        }
        write_ini(config / "basic/profiles/tenbo/basic.ini", General={"Name": "tenbo"}, Video=video)
        (config / "plugin_config").touch()  # with no folder to cache in, no plugin downloads
        shim, source = home / "loopback.so", Path(__file__).with_name("loopback.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, source], check=True)
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        self._screen = subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "LANG": "C.UTF-8",
            "DISPLAY": f":{int(self._screen.stdout.readline())}",
            "LD_PRELOAD": shim,
        }

    def start(self):
        command = ["obs", "--multi", "--disable-missing-files-check", "--websocket_ipv4_only"]
        self.process = subprocess.Popen(command, env=self._environment, **QUIET)
        eventually(self._is_ready, 60)

    def _is_ready(self):
        with suppress(Refusal):
            return self.call("GetSceneList")["currentProgramSceneName"]

    def call(self, name, **data):
        with closing(Client(Obs.parse(self.settings))) as client:
            return client.call(name, **data)

    def scene(self):
        return self.call("GetCurrentProgramScene")["currentProgramSceneName"]

    def items(self, scene):
        items = self.call("GetSceneItemList", sceneName=scene)["sceneItems"]
        return {item["sourceName"]: item["sceneItemEnabled"] for item in items}

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def close(self):
        self.kill()
        self._screen.terminate()
        self._screen.communicate()
