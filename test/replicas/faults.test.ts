// Three real processes and a real Redis, through every fault in a seeded order, while the wiki changes.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { serveCli } from "../support/cli.ts";
import { post } from "../support/gateway.ts";
import { findProgram } from "../support/programs.ts";
import { KEY, startUpstream } from "../support/upstream.ts";
import { seeded, type TestWiki } from "../support/wiki.ts";
import { EVENTUALLY, kilnWiki, NO_LIMIT, startRedis } from "./fleet.ts";

const SEED = Number(process.env.SEED ?? 27);
/** A description shows within `--fresh`. A `--max-age` this short is also the bound for all else. */
const [FRESH_MS, MAX_AGE_MS] = [1000, 3000];
const FAULT_MS = 3500;
const TYPED = ["WIKI_SYNCING", "UPSTREAM_UNAVAILABLE", "NOT_FOUND"];
const FLAGS = `--sync start --whole-notes --rate-limit ${NO_LIMIT} --fresh ${FRESH_MS / 1000} --max-age ${MAX_AGE_MS / 1000}`;

/** What is true of a wiki, or what an answer says, as sentences that begin with their kind. */
type Facts = string[];

function factsOf({ pages, notes }: TestWiki): Facts {
  return [
    ...[...pages.values()].flatMap(({ guid, description, mentions }) => [
      `page ${guid}`,
      `description ${guid} ${description}`,
      ...mentions.flatMap(({ extractedText }) => [`mention ${guid} ${extractedText}`, `passage ${extractedText}`]),
    ]),
    ...[...notes.values()].flatMap(({ paragraphs }) => paragraphs.map(({ text }) => `passage ${text}`)),
  ];
}

const QUESTIONS = [
  {
    query: "{ workspace { pages(first: 200) { nodes { guid description mentions(first: 200) { nodes { text } } } } } }",
    isCompleteIn: /^(page|mention) /,
    factsIn: ({ pages }): Facts =>
      pages.nodes.flatMap(({ guid, description, mentions }) => [
        `page ${guid}`,
        `description ${guid} ${description}`,
        ...mentions.nodes.map(({ text }) => `mention ${guid} ${text}`),
      ]),
  },
  {
    query: '{ workspace { passages(text: "glaze", first: 200) { nodes { text } } } }',
    isCompleteIn: /^passage /,
    factsIn: ({ passages }): Facts => passages.nodes.map(({ text }) => `passage ${text}`),
  },
];

function change(wiki: TestWiki, random: (below: number) => number, serial: number) {
  const pick = (items) => items[random(items.length)];
  const [page, note] = [pick([...wiki.pages.values()]), pick([...wiki.notes.values()])];
  const addNote = (guid: string) =>
    wiki.note(100 + serial, Date.now(), [[`Glaze ${serial} is new.`, guid], [`Glaze ${serial} is beside the point.`]]);
  pick([
    () => wiki.touch(page.guid, { description: `Version ${serial}` }),
    () => wiki.correct(pick(note.paragraphs).text, `Glaze ${serial} was corrected.`),
    () => {
      wiki.remove(page.guid);
      wiki.touch(wiki.add(`new${serial}`).guid);
    },
    () => {
      wiki.notes.delete(note.guid);
      for (const one of wiki.pages.values()) one.mentions = one.mentions.filter(({ noteId }) => noteId !== note.noteId);
      addNote(wiki.touch(page.guid).guid);
    },
  ])();
}

test.skipIf(!findProgram("Redis"))(
  "every answer is within its bounds, or a typed error",
  { timeout: 180_000 },
  async () => {
    const [random, wiki] = [seeded(SEED), kilnWiki()];
    const [redis, upstream] = await Promise.all([
      startRedis(),
      startUpstream({ wiki, limit: NO_LIMIT, latencyMs: 10 }),
    ]);
    onTestFinished(upstream.close);
    const env = { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url, REDIS_URL: redis.url };
    const start = () => serveCli(FLAGS.split(" "), env);
    const replicas = await Promise.all([start(), start(), start()]);

    const history = [{ facts: factsOf(wiki), until: Infinity }];
    const statesSince = (time: number) => history.filter(({ until }) => until >= time).map(({ facts }) => facts);
    const wrong: string[] = [];
    let struck: (typeof replicas)[number] | undefined;
    let [fault, isOver] = ["none", false];

    /** Gives whether the replica answered with no error. */
    async function examine(replica, { query, isCompleteIn, factsIn }) {
      const askedAt = Date.now();
      const result = await post(replica.url, { query })
        .then((reply) => reply.json())
        .catch((error) => (replica.child.killed ? undefined : Promise.reject(error)));
      const report = (what: string) => wrong.push(`${what}, during: ${fault}`);
      for (const { message, extensions } of result?.errors ?? []) if (!TYPED.includes(extensions.code)) report(message);
      if (!result || result.errors) return false;
      const [said, states] = [factsIn(result.data.workspace), statesSince(askedAt - MAX_AGE_MS)];
      for (const fact of said) {
        const [kind, guid] = fact.split(" ");
        const isFresh = kind === "description" && wiki.pages.has(guid);
        if (!(isFresh ? statesSince(askedAt - FRESH_MS) : states).some((facts) => facts.includes(fact)))
          report(`Served "${fact}"`);
      }
      for (const fact of states[0].filter((one) => isCompleteIn.test(one) && !said.includes(one)))
        if (states.every((facts) => facts.includes(fact))) report(`Lacked "${fact}"`);
      return true;
    }

    const asking = replicas.map(async (_, index) => {
      for (let turn = 0; !isOver; await sleep(150)) await examine(replicas[index], QUESTIONS[turn++ % 2]);
    });
    onTestFinished(() => {
      isOver = true;
    });
    async function whileTheWikiChanges() {
      for (let n = 0; n < 5; n++) {
        change(wiki, random, history.length);
        history.at(-1).until = Date.now();
        history.push({ facts: factsOf(wiki), until: Infinity });
        await sleep(FAULT_MS / 5);
      }
    }

    /** Stops the holder in the middle of its work. Its lease then ends early, which spares the test 15 seconds. */
    async function signalHolder(signal: string) {
      const holder = async () => {
        const pid = Number((await redis.admin.get((await redis.key("lease:parts")) ?? ""))?.split(" ")[2]);
        return replicas.findIndex(({ child }) => child.pid === pid);
      };
      let index = await holder();
      for (; index < 0; index = await holder()) await sleep(5);
      struck = replicas[index];
      struck.child.kill(signal);
      for (const key of await redis.admin.keys("*:lease:*")) await redis.admin.pexpire(key, 500, "LT");
      return index;
    }

    /** Each begins a fault, and gives what ends it. */
    const faults = Object.entries({
      "a killed holder": async () => {
        const index = await signalHolder("SIGKILL");
        return async () => replicas.splice(index, 1, await start());
      },
      "a paused holder": async () => {
        const index = await signalHolder("SIGSTOP");
        return () => replicas[index].child.kill("SIGCONT");
      },
      "a stopped Redis": () => redis.stop().then(() => redis.start),
      "a paused Redis": async () => redis.child.kill("SIGSTOP") && (() => redis.child.kill("SIGCONT")),
      "a flushed Redis": () => redis.admin.flushall().then(() => () => {}),
      "a full Redis": () =>
        redis.admin.config("SET", "maxmemory", 1).then(() => () => redis.admin.config("SET", "maxmemory", 0)),
    });
    const allAnswer = async (those) => {
      for (const replica of those)
        for (const question of QUESTIONS) await expect.poll(() => examine(replica, question), EVENTUALLY).toBe(true);
    };

    await allAnswer(replicas);
    while (faults.length > 0) {
      const [[name, begin]] = faults.splice(random(faults.length), 1);
      fault = name;
      struck = undefined;
      const end = await begin();
      await whileTheWikiChanges();
      // The fault costs no answer of a replica that it has not struck.
      await allAnswer(replicas.filter((replica) => replica !== struck));
      await end();
    }
    fault = "none";
    await sleep(MAX_AGE_MS);
    await allAnswer(replicas);
    isOver = true;
    await Promise.all(asking);
    expect([...new Set(wrong)]).toEqual([]);
  },
);
