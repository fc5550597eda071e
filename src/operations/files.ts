import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { StartError } from "../errors.ts";

const GRAPHQL_FILE = /\.(graphql|gql)$/i;

/** The `.graphql` files that an `--operations` path stands for. Undefined where it is a manifest. */
export function graphqlFilesAt(path: string): string[] | undefined {
  if (attempt(path, () => statSync(path).isDirectory())) return graphqlFilesIn(path);
  return GRAPHQL_FILE.test(path) ? [path] : undefined;
}

/** A path that is there but cannot be read is not missing. */
export function isMissing(path: string): boolean {
  try {
    return !statSync(path, { throwIfNoEntry: false });
  } catch {
    return false;
  }
}

/** A text that changes when a file at one of the paths is edited, added or removed. */
export function stampOf(paths: readonly string[]): string {
  const stampOfFile = (file: string): string => {
    const { ino, size, ctimeMs } = statSync(file);
    return `${file} ${ino} ${size} ${ctimeMs}`;
  };
  const stampsAt = (path: string): string[] => {
    try {
      return (graphqlFilesAt(path) ?? [path]).map(stampOfFile);
    } catch (error) {
      return [String(error)];
    }
  };
  return paths.flatMap(stampsAt).join("\n");
}

/** Skips hidden entries, which editors and systems leave behind, such as `.#a.graphql` and `._a.graphql`. */
function graphqlFilesIn(folder: string): string[] {
  return attempt(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? attempt(path, () => statSync(path, { throwIfNoEntry: false })) : entry;
      if (target?.isDirectory()) return graphqlFilesIn(path);
      return GRAPHQL_FILE.test(entry.name) ? [path] : [];
    });
}

export function readText(file: string): string {
  return attempt(file, () => new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)));
}

function attempt<Value>(path: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = {
      ENOENT: "no such file or folder",
      ERR_ENCODING_INVALID_ENCODED_DATA: "not UTF-8 text",
    };
    throw new StartError(`${path}: ${causes[code ?? ""] ?? `could not be read (${code})`}`);
  }
}
