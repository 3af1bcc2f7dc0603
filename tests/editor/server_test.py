"""Drives `tsat lsp` by its protocol. Usage: server_test.py TSAT"""

import json
import os
import random
import sys
import tempfile
import unittest
from pathlib import Path

from client import Client, frame

TSAT = Path(sys.argv.pop(1)).resolve()
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
PIGEONS = """var at[1..14, 1..13], z
for p in 1..14 { any(at[p]) }
for h in 1..13, p in 1..14, q in 1..p - 1, v in [z, !z] { !at[p, h] | !at[q, h] | v }
"""
REQUESTS = ["hover", "definition", "references", "prepareRename", "rename", "completion", "documentSymbol", "codeAction"]


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def units(text):
    return len(text.encode("utf-16-le")) // 2


class ServerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="tsat é ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.client = Client(TSAT, self.folder)

    def tearDown(self):
        self.assertEqual(self.client.close(), 0)

    def hover(self, name, line, character):
        return self.client.ask("hover", name, line, character)["result"]["contents"]["value"]

    def test_errors_of_each_kind_show_together_in_utf16_with_their_fixes(self):
        self.client.open("a.tsat", '\ufeffvar apple, b\r\n"😀": apple => b\r\n"😀": aple\r\nb + "x"\r\n')
        marks = {mark["code"]: mark for mark in self.client.marks_with("a.tsat", ["name", "syntax", "value"])}
        self.assertEqual(marks["name"]["range"], span(2, 6, 10))
        actions = self.client.ask("codeAction", "a.tsat", range=span(1, 0, 0))["result"]
        self.assertEqual([action["edit"]["changes"] for action in actions], [{self.client.uri("a.tsat"): [{"range": span(1, 12, 14), "newText": "->"}]}])
        self.assertEqual(self.client.ask("definition", "a.tsat", 0, 6)["result"]["range"], span(0, 5, 10))

    def test_a_conflict_marks_each_line_even_in_a_file_that_is_not_open(self):
        (self.folder / "base.tsat").write_text('var a, b\n"Needs b": a -> b\n')
        self.client.open("main.tsat", 'include "base.tsat"\na\n!b\n')
        marks = self.client.marks_with("main.tsat", ["conflict", "conflict"])
        self.assertIn("so b is", marks[0]["message"])
        self.assertEqual([place["message"] for place in marks[0]["relatedInformation"]], ["Needs b", "!b"])
        self.assertEqual(self.client.marks_with("base.tsat", ["conflict"])[0]["range"], span(1, 0, 17))
        self.client.open("base.tsat", "var a, b, spare\n")  # not saved
        self.assertEqual(self.client.marks_with("base.tsat", ["unused"])[0]["range"], span(0, 10, 15))
        self.client.marks_with("main.tsat", [])
        self.client.send(method="textDocument/didClose", params={"textDocument": {"uri": self.client.uri("base.tsat")}})
        self.client.marks_with("main.tsat", ["conflict", "conflict"])
        self.assertEqual(sorted(os.listdir(self.folder)), ["base.tsat"])

    def test_names_are_followed_across_includes(self):
        self.client.open("rules.tsat", "for i in 1..n { on[i] }\nlet `é é` = on[1]\n")
        self.client.open("main.tsat", 'param n = 2\nenum E { p, q }\nvar on[1..n]\ninclude "rules.tsat"\n`é é` # "p"\n')
        main, rules = self.client.uri("main.tsat"), self.client.uri("rules.tsat")
        self.assertEqual(self.client.ask("definition", "rules.tsat", 0, 17)["result"], {"uri": main, "range": span(2, 4, 6)})
        self.assertEqual(self.client.ask("definition", "main.tsat", 4, 2)["result"], {"uri": rules, "range": span(1, 4, 9)})
        uses = self.client.ask("references", "main.tsat", 2, 4, context={"includeDeclaration": False})["result"]
        self.assertEqual(uses, [{"uri": rules, "range": span(0, 16, 18)}, {"uri": rules, "range": span(1, 12, 14)}])
        changes = self.client.ask("rename", "rules.tsat", 0, 12, newName="how many")["result"]["changes"]
        self.assertEqual({uri: [edit["newText"] for edit in edits] for uri, edits in changes.items()}, {main: ["`how many`"] * 2, rules: ["`how many`"]})
        self.assertIn("already declared", self.client.ask("rename", "main.tsat", 0, 6, newName="i")["error"]["message"])
        self.assertIn("string", self.client.ask("rename", "main.tsat", 1, 9, newName="r")["error"]["message"])
        labels = {item["label"] for item in self.client.ask("completion", "rules.tsat", 0, 16)["result"]}
        self.assertLessEqual({"i", "on", "p", "count", "minimize"}, labels)
        self.assertNotIn("i", {item["label"] for item in self.client.ask("completion", "main.tsat", 5, 0)["result"]})
        outline = self.client.ask("documentSymbol", "main.tsat")["result"]
        self.assertEqual([(each["name"], len(each.get("children", []))) for each in outline], [("n", 0), ("E", 2), ("on", 0)])

    def test_hover_gives_a_value_and_why(self):
        self.client.open("a.tsat", 'var n in 1..9\nvar s\nvar x[1..3]\n"``` high": n > 8\nx[2]\nfor i in 1..1 { x[i] -> x[3] }\n')
        self.assertRegex(self.hover("a.tsat", 3, 12), r"(?s)\n``````text\nn is 9 in every solution.*``` high")
        self.assertIn("x[2] is true in every solution", self.hover("a.tsat", 4, 0))
        self.assertIn("x[3] is false in this solution, and that is not forced", self.hover("a.tsat", 5, 24))
        self.assertIn("x[2] is true\nand the rest are false", self.hover("a.tsat", 5, 16))

    def test_uvl_has_diagnostics_alone_and_its_features_in_a_model_that_includes_it(self):
        phone = (EXAMPLES / "phone.uvl").read_text()
        self.client.open("phone.uvl", phone.replace("GPS =>", "GSP =>"))
        self.client.marks_with("phone.uvl", ["name"])
        self.client.change("phone.uvl", phone)
        self.assertEqual(len(self.client.marks_with("phone.uvl", ["dead"])[0]["relatedInformation"]), 3)
        self.client.open("a.tsat", 'include "phone.uvl"\nCamera\n')
        self.assertEqual(self.client.ask("definition", "a.tsat", 1, 0)["result"]["uri"], self.client.uri("phone.uvl"))
        self.assertIn("Camera => Retina", self.hover("phone.uvl", 11, 6))

    def test_what_cannot_be_solved_gets_one_quiet_note(self):
        os.mkfifo(self.folder / "pipe.tsat")
        self.client.open("a.tsat", "")
        for text, code in [("param n\nparam m\nvar x[1..n]\nx[m]", "usage"), ("var x[1..9000000]", "limit"), (PIGEONS, "unsolved")]:
            marks = self.client.marks_with("a.tsat", [code], self.client.change("a.tsat", text))
            self.assertEqual(marks[0]["severity"], 3)
        self.client.marks_with("a.tsat", ["value"], self.client.change("a.tsat", 'include "pipe.tsat"'))

    def test_an_edit_cancels_the_work_before_it(self):
        self.client.open("a.tsat", PIGEONS)
        self.client.marks_with("a.tsat", [])
        place = {"textDocument": {"uri": self.client.uri("a.tsat")}, "position": span(0, 4, 4)["start"]}
        self.client.send(id="early", method="textDocument/hover", params=place)
        version = self.client.change("a.tsat", "var a\na\n!a")
        self.assertEqual(self.client.wait_for(lambda message: message.get("id") == "early")["error"]["code"], -32801)
        self.client.marks_with("a.tsat", ["conflict", "conflict"], version)

    def test_random_edits_and_malformed_messages_do_no_harm(self):
        chance = random.Random(1)
        pieces = ["é", "😀", "e\u0301", "\n", "\r\n", "\r", "{", "}", '"', "`", "(", "[", "]", " -> ", "var ñ\n", 'include "b.tsat"\n',
                  "#", "\t", "\ufeff", "\0", ""]
        junk = [None, True, -1, 2**70, 1.5e300, "", "é", [], [[]], {}, {"uri": 5}, {"line": -3, "character": 2**62}]
        texts = {"a.tsat": (EXAMPLES / "party.tsat").read_text(), "b.tsat": (EXAMPLES / "plan.tsat").read_text(), "c.uvl": (EXAMPLES / "phone.uvl").read_text()}
        originals = dict(texts)
        for name, text in texts.items():
            self.client.open(name, text)
        for step in range(600):
            name = chance.choice(list(texts))
            if step % 7 == 0:
                texts[name] = originals[name]
            at = chance.randrange(len(texts[name]) + 1)
            texts[name] = texts[name][:at] + chance.choice(pieces) + texts[name][at + chance.randrange(4):]
            self.client.change(name, texts[name])
            line, character = chance.randrange(30), chance.randrange(20)
            more = {"newName": chance.choice(pieces), "context": {}, "range": span(line, 0, character)}
            self.assertTrue({"result", "error"} & set(self.client.ask(chance.choice(REQUESTS), name, line, character, **more)))
            params = {key: chance.choice(junk) for key in ("textDocument", "position", "contentChanges", "range")}
            if step % 2:
                params["textDocument"] = {"uri": self.client.uri(name)}
            method = "textDocument/" + chance.choice([*REQUESTS, "didOpen", "didChange", "didSave", "unheardOf"])
            body = json.dumps({"id": chance.choice(junk[4:]), "method": method, "params": params}).encode()
            self.client.write(chance.choice([frame(body), frame(body), frame(body[:-3]), frame(b"\xff" + body), frame(json.dumps(params["range"]).encode()),
                                             b"Content-Length: x\r\n\r\n" + body, b"junk\r\n\r\n", b"Content-Length: 99999999999999999999\r\n\r\n"]))
        self.client.write(frame(b'{"id": "deep", "method": "textDocument/hover", "params": ' + b"[" * 100_000 + b"]" * 100_000 + b"}"))
        self.client.change("b.tsat", "true")
        self.client.change("a.tsat", "var `😀`, b\n`😀` | b")
        version = self.client.change("a.tsat", "c", range=span(1, units("`😀` | "), 99))
        self.assertEqual([mark["range"] for mark in self.client.marks_with("a.tsat", ["name"], version)], [span(1, 7, 8)])


if __name__ == "__main__":
    unittest.main()
