// Plain BM25, as most search tools for notes have it: any word of the question, over chunks of a fixed size.
// It cites the best line of the best chunk.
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
  db.exec("CREATE VIRTUAL TABLE lines USING fts5 (text, chunk UNINDEXED, at UNINDEXED, tokenize = 'porter unicode61')");
  const insert = db.prepare("INSERT INTO chunks (rowid, text, path) VALUES (?, ?, ?)");
  const insertLine = db.prepare("INSERT INTO lines VALUES (?, ?, ?)");
  for (const [id, { text, path }] of chunks.entries()) {
    insert.run(id, text, path);
    for (const [at, line] of text.split("\n").entries()) insertLine.run(line, id, at);
  }
  const selectLine = db.prepare("SELECT at FROM lines(?) WHERE chunk = ? ORDER BY rank LIMIT 1");
  const select = db.prepare("SELECT rowid AS id FROM chunks(?) WHERE ifnull(path = ?, true) ORDER BY rank LIMIT 50");

  return ({ question, within = null }) => {
    const words = question.match(/[\p{L}\p{N}]+/gu)?.map((word) => `"${word}"`) ?? [];
    const query = words.join(" OR ");
    const ids: number[] = select.all(query, within).map(({ id }) => id);
    const ranked = ids.flatMap((id) => chunks[id]?.lines ?? []);
    let spent = 0;
    const places = ranked.filter(({ size }) => {
      spent += size;
      return spent - size < BUDGET;
    });
    return { places, best: ranked[selectLine.get(query, ids[0] ?? null)?.at] };
  };
}
