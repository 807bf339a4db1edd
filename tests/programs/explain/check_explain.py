"""Runs tools/explain as its users do.

usage: check_explain.py PROGRAM
"""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[3]
PROGRAM = sys.argv[1]

# Between them, every option of a Ring, and each way to multiply.
RINGS = [
    "3329 256",
    "12289 1024 --reducer kred --word int32 --layers 10",
    "7681 256 --reductions eager --butterflies gs,ct --reducer barrett --arch scalar",
    "3329 256 --word int16 --reduce-at 0,0b0101010 --root 17",
    "1125899906840833 64 --cyclic",
    "12289 512 --arch swar",
    "8192 256 --method ntt",
    "2048 743 --cyclic --method toom",
    "1000 30 --method karatsuba",
    "2 1",
    "18446744069414584321 64 --cyclic",
    "8380417 256 --arch avx512",
    "3329 384 --method good --wiped",
    "2048 677 --cyclic --method good --merge 2",
    "2048 743 --cyclic --split 2,4,3",
    "4591 761 --trinomial 1,-1,-1",
    "3457 768 --trinomial 384,-1,1",
    "18446744073709551615 32",
    "2^64 256",
    "2^64 32 --method karatsuba",
    "4097 4 --root 8",
]

REFUSALS = {
    "1 256": "at least 2",
    "4097 4 --root 3": "no power of the root 3",
    "18446744073709551557 32 --method toom": "this method does not work",
    "3329 256 --word int16 --reduce-at 0,0": "overflow in the inverse transform",
    "4097 4 --reducer kred": "4097 is composite",
    "17 4 --root 4": "order 8",
    "8192 256 --root 3": "has none",
    "65537 256 --word int16": "16 bits is too narrow",
    "3329 256 --layers 8": "through 7",
    "12289 256 --reducer fermat": "reducer",
}

MISUSES = {
    "": "Q and a degree",
    "17": "Q and a degree",
    "17 4 5": "5 is not an option",
    "17 4 --cyclic=no": "--cyclic takes no value",
    "17 4 --json --json": "twice",
    "17 4 --word INT16": "int16 uint16",
    "1,000 4": "'1,000'",
    "-17 4": "'-17'",
    "17 4.5": "'4.5'",
    "18446744073709551617 4": "whole number",
    "17 4 --trinomial 1,1": "three numbers",
    "17 4 --trinomial 1,x,1": "'x'",
    "17 4 --trinomial 1,1,1 --cyclic": "two options of one kind",
    "17 4 --split 2,5": "from 2 to 4",
    "17 4 --split 2,": "''",
    "17 4 --split 4,4,4,4,4,4,2": "more than 4096 parts",
    "17 4 --split 2 --method good": "two options of one kind",
    "17 4 --merge 0": "from 1",
    "17 4 --scott --trinomial 1,1,1": "x^N + 1",
    "2^64 4 --scott": "prime",
    "17 4 --fast": "unknown option '--fast'",
    "17 4 --word": "needs a value",
    "17 4 --svg --json": "needs a value",
    "17 4 --word int8": "int16 uint16",
    "17 4 --small 0": "from 1",
    "17 4 --small 1 --small 2": "twice",
    "17 4 --all": "needs --compare",
    "17 4 --scott --compare": "keep one",
    "17 4 --scott --small 1": "no --small",
    "17 4 --scott --layers 1": "every layer",
    "17 4 --scott --cyclic": "x^N + 1",
    "3329 256 --scott": "1 mod 2N",
    "4097 4 --scott": "prime",
    "17 0 --scott": "power of two",
    "17 4 --matrix 3": "two numbers",
    "17 4 --matrix 0x3": "from 1",
    "17 4 --reduce-at 0b2,0": "'0b2'",
    "17 4 --reductions eager --reduce-at 0,0": "two options of one kind",
}

SPELLINGS = [
    ("17 4", "0x11 0b100"),
    ("17 10", "017 010"),
    ("2^64 8", "18446744073709551616 8"),
    ("17 4 --cyclic --small 2", "--small 2 17 --cyclic 4"),
    ("17 4 --matrix 2x3", "17 4 --matrix=2x3"),
    ("--help", "-h"),
    ("--help", "17 --fast --small -h"),
]


def run(arguments: str, *more: str) -> subprocess.CompletedProcess[str]:
    command = [PROGRAM, *arguments.split(), *more]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def ask(arguments: str) -> Any:
    return json.loads(run(arguments, "--json").stdout)


def assertions(plan: Any) -> str:
    facts = [
        f"p.{key} == {json.dumps(plan[key])}" for key in ("word_bits", "reducer", "method", "scratch_bytes")
    ]
    facts += [
        f"p.{way}.{key} == {value}U" for way in ("forward", "inverse") for key, value in plan[way].items()
    ]
    facts.append(f"R::root() == {plan['root']}U" if plan["root"] else "!R::has_transform")
    return f"{{ {plan['using']} constexpr auto p = ntt::plan<R>; static_assert({' && '.join(facts)}); }}\n"


class Explain(unittest.TestCase):
    def test_the_using_line_compiles_to_the_same_plan(self) -> None:
        plans = [ask(ring) for ring in RINGS] + ask("251 512 --compare")[1:4]
        source = f"#include <ntt/ntt.hpp>\nint main() {{\n{''.join(map(assertions, plans))}}}\n"
        command = [
            os.environ.get("CXX", "c++"),
            "-std=c++20",
            "-fsyntax-only",
            f"-I{ROOT}/include",
            "-xc++",
            "-",
        ]
        result = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_costs_saturate(self) -> None:
        ring = "274876334081 50375 --cyclic --layers 3"
        costs = [ask(f"{ring} --matrix {shape}")["cost"] for shape in ("1x1", "8x8", "669x880", "1024x1024")]
        self.assertGreater(costs[0], 0)
        self.assertEqual(costs, sorted(costs))

    def test_the_chart_adds_up_to_the_plan(self) -> None:
        for ring in RINGS:
            with self.subTest(ring):
                plan, text = ask(ring), run(ring).stdout
                self.assertIn(plan["using"], text)
                self.assertEqual(text.count("<- "), sum(bar["reductions"] > 0 for bar in plan["chart"]))
                self.assertLessEqual(max(bar["size"] for bar in plan["chart"]), plan["limit"])
                for way, stages in (("forward", ("forward", "product")), ("inverse", ("inverse",))):
                    bars = [bar for bar in plan["chart"] if bar["stage"] in stages]
                    self.assertEqual(sum(bar["reductions"] for bar in bars), plan[way]["reductions"])
                    peak = max((bar["size"] for bar in bars if bar["stage"] == way), default=0)
                    self.assertEqual(peak, plan[way]["peak"])

    def test_the_roots_are_those_of_the_standards(self) -> None:
        self.assertEqual([ask(ring)["root"] for ring in ("3329 256", "8380417 256")], [17, 1753])

    def test_the_primes_of_a_lift_exceed_its_bound(self) -> None:
        plan = ask("8192 256 --small 4 --matrix 3x3 --method ntt")
        self.assertEqual(plan["lift"], {"terms": 768, "left": 8191, "right": 4})
        self.assertGreater(math.prod(plan["transform"]["primes"]), 2 * 768 * 8191 * 4)

    def test_a_ladder_leaves_the_bits_of_q(self) -> None:
        ladder = ask("2048 743 --cyclic --method toom --word int16")["ladder"]
        self.assertEqual(ladder["lost_bits"], 3 * ladder["ways"].count(4) + ladder["ways"].count(3))
        self.assertLessEqual(ladder["lost_bits"] + 11, 16)
        self.assertGreaterEqual(math.prod(ladder["ways"]) * ladder["leaf"], 743)

    def test_the_papers_methods_are_shown_as_named(self) -> None:
        transform = ask("2048 677 --cyclic --method good")["transform"]
        self.assertEqual((transform["good"], transform["length"], transform["radix_3"]), (True, 1536, 0))
        self.assertFalse(ask("2048 677 --cyclic --method ntt")["transform"]["good"])
        self.assertIn("3 streams of 128", run("3329 384 --method good").stdout)
        self.assertEqual(ask("2048 743 --cyclic --split 2,4,3")["ladder"]["ways"], [2, 4, 3])
        self.assertIn(" 2 + 2 + 2 layers\n", run("12289 64 --layers 6 --merge 2 --arch scalar").stdout)

    def test_each_ring_is_called_by_its_name(self) -> None:
        for ring, name in {
            "4591 761 --trinomial 1,-1,-1": "Z_4591[x]/(x^761 - x - 1)",
            "17 8 --trinomial 3,5,0": "Z_17[x]/(x^8 + 5x^3)",
            "2^64 8 --cyclic": "Z_2^64[x]/(x^8 - 1)",
        }.items():
            self.assertIn(name, run(ring).stdout)
        self.assertEqual(ask("2^64 8 --wiped")["using"], "using R = ntt::WrappingRing<8, ntt::Wiped>;")
        self.assertEqual(ask("2^64 2048 --small 4 --method ntt")["lift"]["right"], 4)

    def test_an_option_that_does_not_fit_is_refused(self) -> None:
        for ring, reason in {
            "0 4": "at least 2",
            "17 4 --trinomial 4,1,1": "power 4",
            "2048 15 --split 4,4": "more parts",
            "998244353 4194304 --merge 1": "16 passes",
            "2048 677 --method good --layers 10": "this method does not work",
            "2^64 8 --reducer kred": "2^64 is composite",
        }.items():
            with self.subTest(ring):
                result = run(ring)
                self.assertEqual(result.returncode, 1)
                self.assertIn(reason, result.stdout)

    def test_every_back_end_is_offered(self) -> None:
        options = (ROOT / "include/ntt/options.hpp").read_text()
        names = re.findall(r"struct (\w+)", options.split("namespace arch")[1])
        self.assertIn("Scalar", names)
        for name in names:
            self.assertRegex(
                run(f"3329 256 --arch {name.lower()}").stdout, f"arch::{name}>|no {name} back end"
            )

    def test_compare_ranks_the_choices_that_fit(self) -> None:
        ranked = ask("65537 256 --compare")
        self.assertEqual([plan["cost"] for plan in ranked], sorted(plan["cost"] for plan in ranked))
        self.assertLessEqual({"fermat", "kred", "naive", "none"}, {plan["reducer"] for plan in ranked})
        self.assertEqual({plan["word"] for plan in ask("65537 256 --compare --word int32")}, {"int32"})
        self.assertEqual(run("65537 256 --compare --all").stdout.count("using R"), len(ranked))

    def test_compare_shows_the_ten_best(self) -> None:
        best, every = (run("65537 256 --compare", *more).stdout.splitlines() for more in ([], ["--all"]))
        self.assertEqual(best, [*every[:12], f"--all shows {len(every) - 12} more."])
        self.assertNotIn("--all", run("65537 256 --compare --word int32 --reducer kred").stdout)

    def test_scotts_transcript_has_the_figures_of_his_paper(self) -> None:
        def column(answer: Any, stage: str, key: str) -> list[int]:
            return [layer[key] for layer in answer["layers"] if layer["stage"] == stage]

        newhope = ask("12289 1024 --scott")
        self.assertEqual(column(newhope, "forward", "excess"), list(range(4, 2 * 10 + 3, 2)))
        self.assertEqual(column(newhope, "inverse", "excess"), [4 << i for i in range(10)])
        self.assertEqual((newhope["L"], sum(column(newhope, "inverse", "reductions"))), (1, 0))
        for ring, l_value in (("8383489 512", 4), ("16760833 1024", 16)):
            answer = ask(f"{ring} --scott")
            self.assertEqual((answer["fits"], answer["L"]), (True, l_value))
            self.assertEqual(max(column(answer, "inverse", "excess")), 2 * int(ring.split()[1]) // l_value)
            self.assertGreater(sum(column(answer, "inverse", "reductions")), 0)
        self.assertIn("OVERFLOWS", run("12289 1024 --scott --word int16").stdout)

    def test_our_side_of_the_transcript_is_the_chart(self) -> None:
        chart = ask("12289 1024 --word uint32 --reducer montgomery --arch scalar --layers 10")["chart"]
        bars = [bar for bar in chart if bar["layer"] is not None]
        for bar, layer in zip(bars, ask("12289 1024 --scott")["layers"], strict=True):
            self.assertAlmostEqual(layer["our_excess"], bar["size"] / 12289, delta=0.006)
            self.assertEqual(layer["our_reductions"], bar["reductions"])

    def test_named_primes_are_taken_or_refused_with_the_bound(self) -> None:
        self.assertIn("ntt::Primes<10753, 7681>", run("8192 256 --primes 10753,7681 --small 4").stdout)
        refused = run("251 512 --primes 133121")
        self.assertEqual(refused.returncode, 1)
        self.assertRegex(refused.stdout + refused.stderr, "reaches 32000000 .* only 66560")
        self.assertEqual(run("251 512 --primes 133123").returncode, 2)

    def test_a_refusal_says_why_and_names_primes_that_work(self) -> None:
        for ring, reason in REFUSALS.items():
            with self.subTest(ring):
                result, primes = run(ring), ask(ring)["nearest_primes"]
                self.assertEqual(result.returncode, 1)
                self.assertIn(reason, result.stdout)
                self.assertTrue(primes)
                rest = re.sub(r"^\d+| --root \d+", "", ring)
                for prime in primes:
                    self.assertIsNotNone(ask(f"{prime}{rest}")["root"])
        self.assertEqual(ask("4097 4 --reducer kred")["nearest_primes"], [4073, 4129])
        self.assertEqual([run(ring).returncode for ring in ("17 0", "17 4294967300")], [1, 1])

    def test_bad_arguments_get_a_message(self) -> None:
        for arguments, message in MISUSES.items():
            with self.subTest(arguments):
                result = run(arguments)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(message, result.stderr)
        self.assertIn("--reduce-at", run("--help").stdout)

    def test_other_spellings_mean_the_same(self) -> None:
        for plain, other in SPELLINGS:
            with self.subTest(other):
                expected, result = run(plain), run(other)
                self.assertEqual((result.returncode, result.stdout), (0, expected.stdout))
        self.assertIn("needs a value", run("17 4 --svg", "").stderr)

    def test_output_that_cannot_be_written_is_an_error(self) -> None:
        for arguments in ("17 4 --json", "65537 256 --compare", "1 256"):
            with self.subTest(arguments), open(os.devnull, "rb") as read_only:
                command = [PROGRAM, *arguments.split()]
                result = subprocess.run(command, stdout=read_only, stderr=subprocess.PIPE, check=False)
                self.assertEqual(result.returncode, 2)
                self.assertIn(b"could not be written", result.stderr)

    def test_a_drawing_replaces_only_a_drawing(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            drawing, notes = Path(folder, "chart.svg"), Path(folder, "notes.txt")
            for ring in ("12289 1024", "2048 743 --method toom"):
                self.assertEqual(run(ring, "--svg", str(drawing)).returncode, 0)
                bars = ElementTree.parse(drawing).findall("{*}rect")[1:]
                self.assertEqual(len(bars), len(ask(ring)["chart"]))
            notes.write_text("mine")
            for path in (notes, Path(folder), Path(folder, "absent", "chart.svg")):
                self.assertEqual(run("17 4", "--svg", str(path)).returncode, 2)
            self.assertEqual(notes.read_text(), "mine")

    def test_the_commands_in_the_manual_run(self) -> None:
        commands = re.findall(
            r"^\./dev explain (\d[^#\n]*)", (ROOT / "docs/parameters.md").read_text(), re.MULTILINE
        )
        self.assertTrue(commands)
        for command in commands:
            self.assertEqual(run(command).returncode, 0, command)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
