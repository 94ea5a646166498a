"""Usage: play_in_browser.py FOLDER [ENGINE_ARGUMENT]...

Plays FOLDER/index.html, a web export, in headless Chromium. Prints its log, and exits as it does.
"""

import functools
import http.server
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading

START = "const engine = new Engine(GODOT_CONFIG);"
REPORTING = """
const post = (path, text) => {
  const request = new XMLHttpRequest();
  request.open("POST", path, false); // Not in the background, so that the lines stay in order.
  request.send(text);
};
const lines = [];
const log = (...parts) => lines.push(parts.join(" "));
const flush = () => lines.length && post("/log", lines.splice(0).join("\\n"));
const exit = (status) => { flush(); post("/exit", `${status}`); };
const crash = (error) => { log("ERROR:", error?.stack ?? error); exit(1); };
setInterval(flush, 500);
addEventListener("error", (event) => crash(event.error));
addEventListener("unhandledrejection", (event) => crash(event.reason));
console.error = log;
Object.assign(GODOT_CONFIG, {args: %s, onPrint: log, onPrintError: log, onExit: exit});
"""
# Without threads, Godot never frees a group of tasks, and says so at the end of every game.
ENGINES_OWN_LEAK = "ERROR: Pages in use exist at exit in PagedAllocator: N16WorkerThreadPool5GroupE"
BROWSER = [
    "chromium",
    "--headless",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]

folder, *arguments = sys.argv[1:]
statuses = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/":
            return super().do_GET()
        with open(f"{folder}/index.html", encoding="utf-8") as page:
            self.answer(page.read().replace(START, REPORTING % json.dumps(arguments) + START))

    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.path == "/exit":
            statuses.put(int(text))
        else:
            print(text.replace(ENGINES_OWN_LEAK, ""), flush=True)
        self.answer("")

    def answer(self, html):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(html.encode())

    def end_headers(self):
        # A page needs these two to have threads.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *_):
        pass


signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
threading.Thread(target=server.serve_forever, daemon=True).start()
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    command = [*BROWSER, f"--user-data-dir={profile}", f"http://127.0.0.1:{server.server_port}/"]
    browser = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        sys.exit(statuses.get())
    finally:
        browser.terminate()
        browser.wait()
