// The requests that `tickwood lsp` adds to the Language Server Protocol.
import {
  type Location,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageserver-protocol";

export type Direction = "right" | "down";

export interface Picture {
  tree: string;
  /** The tree's text, which may be in a used file. */
  location: Location;
  svg: string;
  /** False while the file has syntax errors, so that the picture may lack nodes. */
  whole: boolean;
}

export interface Test {
  name: string;
  location: Location;
}

export interface TestResult extends Test {
  outcome: "passed" | "failed" | "error";
  messages: { text: string; location: Location }[];
}

export const pictureRequest = new RequestType<
  TextDocumentPositionParams & { direction: Direction },
  Picture | null,
  void
>("tickwood/picture");

export const testsRequest = new RequestType<
  { textDocument?: TextDocumentIdentifier },
  Test[],
  void
>("tickwood/tests");

export const runTestsRequest = new RequestType<
  { textDocument: TextDocumentIdentifier; names?: string[] },
  TestResult[],
  void
>("tickwood/runTests");
