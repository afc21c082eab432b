import * as vscode from "vscode";
import { type DocumentSymbol, getLanguageService, type Range, TextDocument } from "vscode-json-languageservice";

import type { Server } from "./server";

const language = "claude-json";

/**
 * VS Code checks all JSON itself, and cannot be told to pass over a file, so each fault would show twice. While the
 * server checks a file, it has a language of its own, with the same colours, formatter and outline.
 */
export function takeOverJson(server: Server): vscode.Disposable[] {
  /** The documents that were taken, with their former language. One that the user has set back stays as it is. */
  const taken = new WeakMap<vscode.TextDocument, string>();

  async function update(document: vscode.TextDocument): Promise<void> {
    const wanted = vscode.workspace.getConfiguration("mcplint").get<boolean>("replaceJsonValidation");
    const status = wanted ? await server.status(document.uri).catch(() => undefined) : undefined;
    const { languageId, isClosed } = document;
    if (!isClosed && status?.checksJson && isJson(languageId) && !taken.has(document)) {
      taken.set(document, languageId);
      await vscode.languages.setTextDocumentLanguage(document, language);
    } else if (!isClosed && !status?.checksJson && languageId === language) {
      const former = taken.get(document) ?? "json";
      taken.delete(document);
      await vscode.languages.setTextDocumentLanguage(document, former);
    }
  }

  const onChange = server.onDidChange((file) => {
    for (const document of vscode.workspace.textDocuments) {
      const concerned = file === undefined || file.toString() === document.uri.toString();
      if (concerned && (isJson(document.languageId) || document.languageId === language)) {
        void update(document);
      }
    }
  });
  return [onChange, ...provideLayout()];
}

function isJson(languageId: string): boolean {
  return languageId === "json" || languageId === "jsonc";
}

function provideLayout(): vscode.Disposable[] {
  const service = getLanguageService({});
  const copy = (document: vscode.TextDocument) =>
    TextDocument.create(document.uri.toString(), "json", 0, document.getText());
  return [
    vscode.languages.registerDocumentRangeFormattingEditProvider(language, {
      provideDocumentRangeFormattingEdits: (document, range, { tabSize, insertSpaces }) =>
        service
          .format(copy(document), range, { tabSize, insertSpaces })
          .map((edit) => new vscode.TextEdit(toRange(edit.range), edit.newText)),
    }),
    vscode.languages.registerDocumentSymbolProvider(language, {
      provideDocumentSymbols(document) {
        const text = copy(document);
        return service.findDocumentSymbols2(text, service.parseJSONDocument(text)).map(toSymbol);
      },
    }),
  ];
}

function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function toSymbol({ name, detail, kind, range, selectionRange, children }: DocumentSymbol): vscode.DocumentSymbol {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the protocol counts from 1, VS Code from 0
  const symbol = new vscode.DocumentSymbol(name, detail ?? "", kind - 1, toRange(range), toRange(selectionRange));
  symbol.children = children?.map(toSymbol) ?? [];
  return symbol;
}
