"""Run by a Python that has PySide6 6.4.3, whose Chromium is 102: opens a page, and takes orders.

Each line in is a script, and each line out is its value as JSON, with the errors so far.
"""

import json
import os
import sys

from PySide6.QtCore import QSocketNotifier, QUrl
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

errors = []


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        errors.append(f"{source}:{line}: {message}")


def answer(value):
    print(json.dumps([json.loads(value or "null"), errors]), flush=True)


def obey():
    if line := sys.stdin.readline():
        page.runJavaScript(f"JSON.stringify({json.loads(line)})", 0, answer)
    else:
        application.quit()


as_root = hasattr(os, "geteuid") and os.geteuid() == 0
os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = "--disable-gpu" + " --no-sandbox" * as_root
application = QApplication(["old", "-platform", "offscreen"])
view, page = QWebEngineView(), Page()
view.setPage(page)
view.resize(1920, 1080)
view.show()
page.load(QUrl(sys.argv[1]))
orders = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
orders.activated.connect(obey)
application.exec()
