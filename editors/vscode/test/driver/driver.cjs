// An extension that only the test installs. It runs the functions that it is sent, with VS Code's API at hand.
const { createServer } = require("node:http");
const { homedir } = require("node:os");
const { join } = require("node:path");
const { text } = require("node:stream/consumers");

const vscode = require("vscode");

exports.activate = () => {
  const created = new Set();
  vscode.workspace.createFileSystemWatcher("**/*").onDidCreate((file) => created.add(file.fsPath));
  createServer(async (request, response) => {
    try {
      const call = new Function("scope", `return ${await text(request)}`);
      response.end(JSON.stringify({ value: await call({ vscode, created }) }));
    } catch (error) {
      response.end(JSON.stringify({ error: String(error) }));
    }
  }).listen(join(homedir(), "driver.sock"));
};
