/** Something wrong with one file. The message never quotes the file. */
export interface Problem {
  kind: SkipKind | "frontMatter" | "transcript" | "date" | "scan";
  message: string;
  line?: number;
}

/** Why a file may be left out altogether. */
type SkipKind = "unreadable" | "encoding" | "size" | "symlink" | "duplicate" | "template";

/** A file that cannot be read as what its ending says. The message gives the cause, and holds none of the file's text. */
export class FileError extends Error {
  override readonly name = "FileError";
  readonly kind: SkipKind;

  constructor(kind: SkipKind, message: string) {
    super(message);
    this.kind = kind;
  }
}
