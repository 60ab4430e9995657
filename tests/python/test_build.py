"""`timra.build` with the real binary, which $TIMRA_BINARY names."""

import json
import subprocess
import sys
import tempfile
import threading
import unittest
from collections.abc import Iterator
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import timra


def page(title: str, text: str) -> str:
    return f"<!doctype html><title>{title}</title><main><h1>{title}</h1><p>{text}</p></main>"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


class BuildTest(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("public/tea.html", page("Tea", "Boil the kettle."))
        self.write("public/staff.html", page("Staff", "The kettle is in the safe."))

    def write(self, name: str, text: str) -> None:
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text, "utf-8")

    def found(self, query: str, index: str = "public/timra") -> list[str]:
        command = [sys.executable, "-m", "timra", "search", query, "--verbatim", "--json"]
        result = subprocess.check_output([*command, "--index", str(self.home / index)])
        return sorted(hit["url"] for hit in json.loads(result)["hits"])

    def test_a_folder_gives_a_report(self) -> None:
        self.write("public/broken.pdf", "%PDF-1.7")
        report = timra.build(source=self.home / "public", links="clean", config=False)
        self.assertEqual((report.published, report.pages, report.crawl), (True, 2, None))
        self.assertEqual(report.sources, [timra.SourcePages("public", False, False, 2)])
        self.assertIn("broken.pdf", report.skipped[0].documents[0].url)
        self.assertEqual(self.found("kettle"), ["/staff", "/tea"])

    def test_records_join_the_sources(self) -> None:
        records = (
            {"url": f"/menu/{it}", "title": f"Phở {it}", "meta": {"date": date(2026, 1, 31)}}
            for it in range(1500)
        )
        report = timra.build(source="public", records=records, out="find", cwd=self.home)
        self.assertEqual([it.pages for it in report.sources], [2, 1500])
        self.assertEqual(self.found('"phở 1499"', "find"), ["/menu/1499"])

    def test_records_that_fail_midway_leave_the_last_index(self) -> None:
        def records() -> Iterator[timra.Record]:
            yield {"url": "/new", "title": "Coffee", "text": "beans " * 50_000}
            raise ConnectionError("the database is gone")

        report = timra.build(records=[{"url": "/old", "title": "Coffee"}], cwd=self.home)
        with self.assertRaisesRegex(ConnectionError, "database"):
            timra.build(records=records(), cwd=self.home)
        self.assertEqual(self.found("coffee", report.out), ["/old"])

    def test_options_add_to_the_config_file(self) -> None:
        config = 'synonyms = [["kettle", "urn"]]\n[[source]]\nfolder = "public"\nexclude = "/staff"'
        self.write("timra.toml", config)
        self.write("public/old.html", page("Old", "A rusty kettle."))
        timra.build(source={"folder": "public", "exclude": ["/old"]}, cwd=self.home)
        self.assertEqual(self.found("urn"), ["/tea.html"])

    def test_a_crawl_keeps_its_state_in_the_project(self) -> None:
        handler = partial(QuietHandler, directory=str(self.home / "public"))
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            url = f"http://127.0.0.1:{server.server_port}/tea.html"
            crawl = timra.build(source=url, cwd=self.home).crawl
            server.shutdown()
        self.assertEqual(crawl and crawl.read, 1)
        self.assertEqual(timra.build(source=url, cwd=self.home, offline=True).pages, 1)

    def test_errors_carry_the_message_of_the_binary(self) -> None:
        def endless() -> Iterator[timra.Record]:
            while True:
                yield {"url": "/", "title": "Again"}

        with self.assertRaisesRegex(timra.BuildError, "did you mean `prune`") as mistake:
            timra.build(records=endless(), cwd=self.home, prunes=0.1)  # type: ignore[call-arg]
        self.assertEqual(mistake.exception.status, 2)

        with self.assertRaises(timra.BuildError) as failure:
            timra.build(records=[], cwd=self.home)
        report = failure.exception.report
        self.assertEqual(report and report.error, str(failure.exception))

        self.write("timra.toml", "\nrecancy = 1")
        with self.assertRaisesRegex(timra.BuildError, r"timra\.toml, line 2"):
            timra.build(source="public", cwd=self.home)

    def test_the_module_passes_on_the_exit_status(self) -> None:
        ended = subprocess.run([sys.executable, "-m", "timra", "bild"], capture_output=True)
        self.assertEqual(ended.returncode, 2)
        self.assertIn(b"build", ended.stderr)
