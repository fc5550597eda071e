/** Something wrong with one file. The message never quotes the file. */
export interface Problem {
  kind: "unreadable" | "encoding" | "size" | "symlink" | "duplicate" | "frontMatter" | "transcript" | "date";
  message: string;
  line?: number;
}
