const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const root = path.join(__dirname, "..", "..");
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const loading = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async () => JSON.parse(read(__dirname, "syntaxes", "tsat.tmLanguage.json")),
}).loadGrammar("source.tsat");

/** Each token that is not blank, with its innermost scope. Nothing may be left open at the end of a line. */
async function tokens(line) {
  const { tokens, ruleStack } = (await loading).tokenizeLine(line, textmate.INITIAL);
  assert.equal(ruleStack.depth, 1, line);
  return tokens
    .map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1).replace(/\.tsat$/, "")])
    .filter(([text]) => text !== "");
}

const scopeOf = async (line, word) => (await tokens(line)).find(([text]) => text === word)?.[1];

test("in every example, all but brackets and separators has a scope", async () => {
  const names = fs.readdirSync(path.join(root, "examples"), { recursive: true }).filter((name) => name.endsWith(".tsat"));
  assert.ok(names.length >= 10);
  for (const line of names.flatMap((name) => read(root, "examples", name).split("\n"))) {
    for (const [text, scope] of await tokens(line)) {
      if (scope === "source" || scope === "meta.embedded.line") assert.match(text, /^[\s()[\]{},:;]+$/, line);
    }
  }
});

test("it knows the language's keywords and functions", async () => {
  const quoted = (text) => [...text.matchAll(/"(\w+)"/g)].map((match) => match[1]);
  const keywords = quoted(read(root, "grammar/tsat/syntax.hpp").match(/keywords =[^;]*/)[0]);
  const functions = quoted(read(root, "compiler/language/functions.cpp").match(/\.name = "\w+"/g).join());
  assert.ok(keywords.length > 10 && functions.length > 10);
  for (const word of keywords) assert.match(await scopeOf(word, word), /^(keyword|storage|constant)/);
  for (const word of functions) assert.equal(await scopeOf(`${word}(a)`, word), "support.function");
});

test("a word is a keyword only where the language takes it as one", async () => {
  assert.equal(await scopeOf('"Cheap": minimize cost', "minimize"), "keyword.control");
  assert.equal(await scopeOf("prefer a weight 3", "weight"), "keyword.control");
  assert.equal(await scopeOf("show -> a", "show"), "variable.other");
  assert.equal(await scopeOf("var weight in 1..3", "weight"), "variable.other");
  assert.equal(await scopeOf("forêt | x.in", "forêt"), "variable.other");
  assert.equal(await scopeOf("forêt | x.in", ".in"), "variable.other.member");
});

test("a string has code in its braces, and no comment", async () => {
  const line = '"#1 {{ {x["}"] + if a { 1 } else { 2 }} b": y # c';
  assert.equal(await scopeOf(line, "else"), "keyword.control");
  assert.equal(await scopeOf(line, "b"), "string.quoted.double");
  assert.equal(await scopeOf(line, "y"), "variable.other");
  assert.equal(await scopeOf(line, "# c"), "comment.line.number-sign");
});
