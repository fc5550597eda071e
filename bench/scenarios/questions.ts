import { plainBm25 } from "../questions/bm25.ts";
import { untilEmbedded } from "../questions/embedded.ts";
import { type Answer, BUDGET, type Question, QuestionSet, type Score } from "../questions/set.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { startGateway } from "../support/programs.ts";
import { count, type Options, type Report, type Row } from "../support/report.ts";
import type { Server } from "../support/server.ts";

const ASK = `query ($question: String!, $noteId: ID) { workspace {
  ask(question: $question, noteId: $noteId) { excerpts { note { path } best { line } passages { line } } } } }`;
const NOTE = "query ($path: String) { workspace { note(path: $path) { noteId } } }";

export async function questions({ meetings, questions: file, embeddings, data }: Options): Promise<Report> {
  if (meetings === undefined || file === undefined)
    return { setting: "Nothing was scored: give --meetings DIR and --questions FILE.", rows: [] };
  const set = new QuestionSet(meetings, file);
  const flags = ["--notes", meetings, "--data", data ?? temporaryFolder()];

  const rows = [await rowOf("Plain BM25", set, plainBm25(set))];
  const byWords = startGateway({}, flags);
  rows.push(await rowOf("`ask`, by words", set, (question) => ask(byWords, question)));
  await byWords.stop();
  if (embeddings !== undefined) {
    const byMeaning = startGateway({}, [...flags, "--embeddings", embeddings]);
    await untilEmbedded(byMeaning);
    rows.push(await rowOf(`\`ask\`, with ${embeddings}`, set, (question) => ask(byMeaning, question)));
  }
  const setting = `${set.questions.length} questions on ${count(set.files.size)} meetings, each with ${count(BUDGET)} characters to spend.`;
  return { setting, rows };
}

async function rowOf(
  what: string,
  set: QuestionSet,
  answer: (question: Question) => Answer | Promise<Answer>,
): Promise<Row> {
  const scores: Score[] = [];
  for (const question of set.questions) scores.push(set.score(question, await answer(question)));
  const total = (name: keyof Score): number => scores.reduce((sum, score) => sum + score[name], 0);
  const mean = (name: keyof Score): string => (total(name) / scores.length).toFixed(3);
  return {
    what,
    measured: `share ${mean("share")}, first ${mean("first")}, answered ${total("answered")} of ${scores.length}`,
  };
}

async function ask(gateway: Server, { question, within }: Question): Promise<Answer> {
  type Line = { line: number };
  type Data = {
    workspace: {
      note: { noteId: string };
      ask: { excerpts: { note: { path: string }; best: Line; passages: Line[] }[] };
    };
  };
  const note = within ? (await gateway.data<Data>({ query: NOTE, variables: { path: within } })).workspace.note : {};
  const { excerpts } = (await gateway.data<Data>({ query: ASK, variables: { question, ...note } })).workspace.ask;
  return {
    places: excerpts.flatMap(({ note: { path }, passages }) => passages.map(({ line }) => ({ path, line }))),
    best: excerpts[0] && { ...excerpts[0].note, ...excerpts[0].best },
  };
}
