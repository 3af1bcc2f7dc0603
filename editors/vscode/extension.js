// Starts `tsat lsp`, which does all the rest.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const command = vscode.workspace.getConfiguration("tsat").get("path", "tsat");
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.{tsat,uvl,csv,tsv,json}");
  context.subscriptions.push(fileEvents);
  client = new LanguageClient(
    "tsat",
    { command, args: ["lsp"] },
    {
      documentSelector: ["tsat", "uvl"].flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
      synchronize: { fileEvents },
    },
  );
  await client.start();
}

module.exports = { activate, deactivate: () => client?.stop() };
