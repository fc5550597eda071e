// A topic's links: the topics that come up with it, and the people who said most under it.
import { countOnce, mostFirst } from "../../primitives/lists.ts";
import { compareText } from "../../primitives/text.ts";
import { topicKey } from "../annotate/phrases.ts";
import type { Held, Topic } from "./topics.ts";

export interface LinkedTopic extends Topic {
  /** The keys of other topics. */
  discussedWith: string[];
  /** The guids of people. */
  speakers: string[];
}

const MOST_LINKS = 5;
const FEWEST_TOGETHER = 2;
/** How many times more often than by chance two topics must come up together. */
const LIFT = 2;
/** A meeting with more topics says little of any two, and would cost a count for every pair. */
const MOST_IN_MEETING = 40;

/** `speakerOf` gives the guid of the person whom a label means in the note at a path. */
export function linkTopics(
  topics: Topic[],
  held: Held[],
  speakerOf: (name: string, path: string) => string | undefined,
): LinkedTopic[] {
  if (topics.length === 0) return [];
  const tallies = topics.map((topic) => ({
    topic,
    meetings: 0,
    together: new Map<string, number>(),
    said: new Map<string, number>(),
  }));
  const byKey = new Map(
    tallies.flatMap((tally) => [tally.topic.key, ...tally.topic.names.map(topicKey)].map((key) => [key, tally])),
  );
  const byText = new Map<string, (typeof tallies)[number] | undefined>();
  const talliesOf = (texts: string[]): typeof tallies => {
    for (const text of texts) if (!byText.has(text)) byText.set(text, byKey.get(topicKey(text)));
    return [...new Set(texts.flatMap((text) => byText.get(text) ?? []))];
  };

  for (const { entries, identifiers, path } of held) {
    const inMeeting = new Set(talliesOf(identifiers));
    for (const { phrases, speakers = [] } of entries) {
      for (const tally of talliesOf(phrases.map(({ text }) => text))) {
        inMeeting.add(tally);
        for (const [name, length] of speakers) {
          const guid = speakerOf(name, path);
          if (guid) tally.said.set(guid, (tally.said.get(guid) ?? 0) + length);
        }
      }
    }
    for (const tally of inMeeting) {
      tally.meetings++;
      if (inMeeting.size > MOST_IN_MEETING) continue;
      for (const other of inMeeting) if (other !== tally) countOnce(tally.together, other.topic.key);
    }
  }

  const top = (scores: Iterable<[string, number]>): string[] =>
    mostFirst([...scores].sort(([a], [b]) => compareText(a, b)))
      .slice(0, MOST_LINKS)
      .sort();
  return tallies.map(({ topic, meetings, together, said }) => {
    const scores = [...together].flatMap(([key, count]): [string, number][] => {
      const lift = (count * held.length) / (meetings * (byKey.get(key)?.meetings ?? 1));
      return count >= Math.max(FEWEST_TOGETHER, meetings / 10) && lift >= LIFT ? [[key, count * Math.log(lift)]] : [];
    });
    return { ...topic, discussedWith: top(scores), speakers: top(said) };
  });
}
