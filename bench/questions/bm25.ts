// Plain BM25, as most search tools for notes have it: any word of the question, over chunks of a fixed size.
import { DatabaseSync } from "@photostructure/sqlite";
import { type Answer, BUDGET, type Place, type Question, type QuestionSet } from "./set.ts";

const CHUNK_CHARS = 1200;

export function plainBm25({ files }: QuestionSet): (question: Question) => Answer {
  const chunks: { path: string; text: string; lines: (Place & { size: number })[] }[] = [];
  for (const [path, lines] of files) {
    for (const [index, text] of lines.entries()) {
      if (!text.trim()) continue;
      const last = chunks.at(-1);
      const line = { path, line: index + 1, size: text.length };
      if (last?.path === path && last.text.length < CHUNK_CHARS) {
        last.text += `\n${text}`;
        last.lines.push(line);
      } else chunks.push({ path, text, lines: [line] });
    }
  }
  const db = new DatabaseSync(":memory:");
  db.exec("CREATE VIRTUAL TABLE chunks USING fts5 (text, path UNINDEXED, tokenize = 'porter unicode61')");
  const insert = db.prepare("INSERT INTO chunks (rowid, text, path) VALUES (?, ?, ?)");
  for (const [id, { text, path }] of chunks.entries()) insert.run(id, text, path);
  const select = db.prepare("SELECT rowid AS id FROM chunks(?) WHERE ifnull(path = ?, true) ORDER BY rank LIMIT 50");

  return ({ question, within = null }) => {
    const words = question.match(/[\p{L}\p{N}]+/gu)?.map((word) => `"${word}"`) ?? [];
    const ranked = select.all(words.join(" OR "), within).flatMap(({ id }) => chunks[id]?.lines ?? []);
    let spent = 0;
    const places = ranked.filter(({ size }) => {
      spent += size;
      return spent - size < BUDGET;
    });
    return { places, best: places[0] };
  };
}
