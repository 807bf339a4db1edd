"""Runs `./dev papers` on a copy of docs/papers.md, for the tables that need only `./dev explain`."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PUBLISHED = (ROOT / "docs/papers.md").read_text(encoding="utf-8")


def papers(page_text: str, *arguments: str) -> tuple[subprocess.CompletedProcess[str], str]:
    """The run, and the page after it."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "papers.md"
        page.write_text(page_text, encoding="utf-8")
        command = [str(ROOT / "dev"), "papers", "--page", str(page), *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done, page.read_text(encoding="utf-8")


def around_the_tables(text: str) -> str:
    return re.sub(r"(?s)<!-- begin.*?<!-- end", "", text)


class Papers(unittest.TestCase):
    def test_one_table_is_rewritten_and_the_rest_stays(self) -> None:
        before, after = re.split(
            r"(?s)(?<=begin: scott-excesses -->\n).*(?=<!-- end: scott-excesses)", PUBLISHED
        )
        done, page = papers(f"{before}stale\n{after}", "Scott", "--only", "counted")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertTrue(page.startswith(before) and page.endswith(after))
        table = page[len(before) : -len(after)]
        self.assertNotIn("stale", table)
        self.assertIn("| 8383489, 512 | inverse | 4 | 256 |", table)  # his L, and 2n / L
        self.assertIn(table, done.stdout)

    def test_a_misuse_says_why_and_leaves_the_page(self) -> None:
        unmarked = around_the_tables(PUBLISHED)
        for text, arguments, reason in (
            (PUBLISHED, ["newton"], "there are: longa-naehrig"),
            (PUBLISHED, ["weenink", "--only", "timed"], "no timed table"),
            (PUBLISHED, ["--page", "no/such/page.md"], "not a file"),
            (unmarked, ["scott"], "must hold the line"),
        ):
            with self.subTest(arguments):
                done, page = papers(text, *arguments)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(reason, done.stderr)
                self.assertEqual(page, text)

    def test_no_published_table_is_empty(self) -> None:
        tables = re.findall(r"(?s)<!-- begin: (\S+) -->\n(.*?)<!-- end: \1 -->", PUBLISHED)
        self.assertEqual(len(tables), PUBLISHED.count("<!-- begin"))
        self.assertEqual([name for name, text in tables if not text.startswith("|")], [])


if __name__ == "__main__":
    unittest.main()
