"""What is installed beside the programs. `make test-install` tries the packages themselves."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from support import BUILD, Case, output_of, run_diorama

PARTS = "server", "viewer", "library", "headers"


class Installation(Case):
    def test_files_go_under_destdir_name_only_the_prefix_and_come_away_again(self):
        root = self.new_folder() / "a root"
        environment = {"PATH": os.environ["PATH"], "BUILD": BUILD, "VERSION": "1.2.3", "DESTDIR": root,
                       "PREFIX": "/opt/r&d"}
        subprocess.check_call(["scripts/package/place.sh", "install", *PARTS], env=environment)
        prefix = root / "opt/r&d"
        self.assertIn("city", output_of(prefix / "bin/diorama", "scenes"))
        self.assertIn("ExecStart=/opt/r&d/bin/diorama ", (prefix / "lib/systemd/system/diorama.service").read_text())
        self.assertIn("libdir=/opt/r&d/lib\n", (prefix / "lib/pkgconfig/diorama.pc").read_text())
        self.assertEqual((prefix / "lib/libdiorama.so").resolve().name, "libdiorama.so.1.2.3")
        subprocess.check_call(["scripts/package/place.sh", "uninstall", *PARTS], env=environment)
        self.assertEqual([path for path in root.rglob("*") if not path.is_dir()], [])

    def test_library_exports_what_its_header_declares_and_no_more(self):
        exported = re.findall(r" T (\w+)", output_of("nm", "-D", "--defined-only", f"{BUILD}/libdiorama.so.0"))
        declared = re.findall(r"\b(diorama_\w+)\(", Path("client/library/diorama.h").read_text())
        self.assertEqual(sorted(exported), sorted(declared))

    def test_manual_pages_have_every_option(self):
        clients = "diorama-ctl", "diorama-load", "diorama-view"
        helps = {name: output_of(f"{BUILD}/{name}", "--help") for name in clients}
        commands = re.findall(r"^  ([a-z]+) ", run_diorama("--help"), re.MULTILINE)
        helps["diorama"] = "".join(run_diorama(name, "--help") for name in commands)
        for name, text in helps.items():
            page = Path(f"{BUILD}/manuals/{name}.1").read_text().replace("\\-", "-")
            self.assertEqual(set(re.findall(r"\.TP\n\\fB(--[\w-]+)", page)) | {"--help"},
                             set(re.findall(r"^  (--[\w-]+)", text, re.MULTILINE)))


if __name__ == "__main__":
    unittest.main()
