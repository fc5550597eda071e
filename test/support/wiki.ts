// A made-up wiki for tests and the benchmark. It shares no code with the gateway.

export interface TestEdge {
  guid: string;
  sourcePageGuid: string;
  targetPageGuid: string;
  linkType: string;
  isDirectional: boolean;
  linkTypeDisplayEn: string | null;
  linkTypeDisplayKo: string | null;
}

export interface TestMention {
  guid: string;
  noteId: number;
  kind: string;
  extractedText: string;
  createdAt: string;
  paragraphId?: number;
  paragraphUuid?: string;
}

/** What one speaker says in a paragraph. `label` is like `SPEAKER_0`. */
export interface TestSegment {
  content: string;
  label: string;
  personName?: string | null;
}

export interface TestParagraph {
  uuid: string;
  /** Null is sent as a null transcript. */
  text: string | null;
  /** Sent in place of `text`, as `text/html`. */
  html?: string;
  /** Its `diarizedSegments`, which are absent unless given. */
  segments?: TestSegment[] | null;
  locked?: boolean;
  /** Sent for all of its text while it is locked. Without it the real text is sent, so that a test can see it leak. */
  filler?: string;
}

export interface TestSummary {
  id: number;
  /** Markdown. */
  content: string;
  template: string;
  locale: string;
  createdAt: string;
  updatedAt: string;
}

export interface TestNote {
  guid: string;
  /** What its mentions have. Tiro does not send it with the note. */
  noteId: number;
  title: string | null;
  createdAt: string;
  updatedAt: string;
  participants: string[];
  paragraphs: TestParagraph[];
  summaries: TestSummary[];
  /** Null for a note in no folder. Without it, note n lies in folder n % 3 + 1. */
  folderId?: string | null;
}

export interface TestPage {
  guid: string;
  name: string;
  pageType: string;
  subtype?: string;
  description: string | null;
  aliases: string[];
  updatedAt: string;
  links: TestEdge[];
  /** Newest first. */
  mentions: TestMention[];
}

/** Every workspace's folders. */
export const FOLDERS = [1, 2, 3].map((id) => ({ id: `${id}`, title: `Folder ${id}`, parentId: id === 3 ? "1" : null }));

const CREATED = Date.parse("2025-01-01T00:00:00Z");
const TOPICS = ["Roadmap", "Hiring", "Budget", "Launch", "Renewal", "요금", "採用"];
const RELATIONS = [
  { linkType: "works_at", isDirectional: true, linkTypeDisplayEn: "Works At", linkTypeDisplayKo: "근무" },
  { linkType: "depends_on", isDirectional: true, linkTypeDisplayEn: null, linkTypeDisplayKo: "의존" },
  { linkType: "related_to", isDirectional: false, linkTypeDisplayEn: null, linkTypeDisplayKo: null },
];

/** Whole seconds, as Tiro writes them. */
export const stamp = (ms: number) => `${new Date(ms).toISOString().slice(0, 19)}Z`;

/** A repeatable stream of whole numbers below a bound. */
export function seeded(seed: number) {
  let state = (Math.abs(seed) % 2_147_483_646) + 1;
  return (below: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

export class TestWiki {
  readonly pages = new Map<string, TestPage>();
  readonly notes = new Map<string, TestNote>();
  /** How many of its mentions the single-page route holds. */
  mentionsInPage = 5;
  /** Whether the list of a note's summaries holds each one whole, or only its id. Tiro may do either. */
  listsWholeSummaries = false;
  #serial = 0;
  #summarySerial = 0;

  page(guid: string) {
    const page = this.pages.get(guid);
    if (!page) throw new Error(`The test wiki has no page ${guid}`);
    return page;
  }

  add(guid: string, fields: Partial<TestPage> = {}) {
    const defaults = { name: guid, pageType: "CONCEPT", description: `About ${fields.name ?? guid}.`, aliases: [] };
    const page = { guid, ...defaults, updatedAt: stamp(CREATED), links: [], mentions: [], ...fields };
    this.pages.set(guid, page);
    return page;
  }

  /** Like `mention` and `remove`, it leaves `updatedAt` alone: call `touch` for a change that Tiro reports. */
  link(source: string, target: string, relation = 0) {
    const edge = { guid: `e${this.#serial++}`, sourcePageGuid: source, targetPageGuid: target, ...RELATIONS[relation] };
    for (const guid of new Set([source, target])) this.page(guid).links.push(edge);
    return edge;
  }

  mention(guid: string, extractedText: string, noteId = 1, at = Date.now()) {
    const mention = { guid: `m${this.#serial++}`, noteId, kind: "EXPLICIT", extractedText, createdAt: stamp(at) };
    this.page(guid).mentions.unshift(mention);
    return mention;
  }

  /** A note with these paragraphs, each of which becomes a mention of the pages whose guids follow its text. */
  note(noteId: number, at: number, paragraphs: [text: string, ...pages: string[]][], participants: string[] = []) {
    const written = paragraphs.map(([text, ...pages], index) => {
      const ids = { paragraphId: noteId * 100 + index, paragraphUuid: `u${noteId}-${index}` };
      for (const guid of pages) Object.assign(this.mention(guid, text, noteId, at), ids);
      return { uuid: ids.paragraphUuid, text };
    });
    const times = { createdAt: stamp(at), updatedAt: stamp(at) };
    const note: TestNote = {
      guid: `n-${noteId}`,
      noteId,
      title: `Sync ${noteId}`,
      ...times,
      participants,
      paragraphs: written,
      summaries: [],
    };
    this.notes.set(note.guid, note);
    return note;
  }

  noteOf(noteId: number) {
    const note = this.notes.get(`n-${noteId}`);
    if (!note) throw new Error(`The test wiki has no note ${noteId}`);
    return note;
  }

  folderOf(noteId: number) {
    const { folderId = `${(noteId % 3) + 1}` } = this.notes.get(`n-${noteId}`) ?? {};
    return folderId;
  }

  /** Gives a paragraph its speakers. Like `nameSpeaker` and `summarize`, it leaves the note's `updatedAt` alone. */
  diarize(noteId: number, index: number, segments: [content: string, label: string, personName?: string | null][]) {
    const paragraph = this.noteOf(noteId).paragraphs[index];
    paragraph.segments = segments.map(([content, label, personName]) => ({ content, label, personName }));
    return paragraph;
  }

  /** Names or renames a speaker throughout one note. */
  nameSpeaker(noteId: number, label: string, personName: string | null) {
    for (const segment of this.noteOf(noteId).paragraphs.flatMap(({ segments }) => segments ?? []))
      if (segment.label === label) segment.personName = personName;
  }

  summarize(noteId: number, content: string, fields: Partial<TestSummary> = {}) {
    const { summaries, createdAt } = this.noteOf(noteId);
    const defaults = { template: "Meeting minutes", locale: "en_US", createdAt, updatedAt: createdAt };
    const summary = { id: ++this.#summarySerial, content, ...defaults, ...fields };
    summaries.push(summary);
    return summary;
  }

  /** Rewords each mention, paragraph and segment that has this text, but no `html`. No row and no `updatedAt` shows it. */
  correct(text: string, corrected: string) {
    for (const mention of [...this.pages.values()].flatMap(({ mentions }) => mentions))
      if (mention.extractedText === text) mention.extractedText = corrected;
    for (const paragraph of [...this.notes.values()].flatMap(({ paragraphs }) => paragraphs)) {
      if (paragraph.text === text) paragraph.text = corrected;
      for (const segment of paragraph.segments ?? []) if (segment.content === text) segment.content = corrected;
    }
  }

  touch(guid: string, fields: Partial<TestPage> = {}) {
    return Object.assign(this.page(guid), fields, { updatedAt: stamp(Date.now()) });
  }

  remove(guid: string) {
    const { links } = this.page(guid);
    for (const end of links.flatMap((edge) => [edge.sourcePageGuid, edge.targetPageGuid])) {
      this.page(end).links = this.page(end).links.filter((edge) => !links.includes(edge));
    }
    this.pages.delete(guid);
  }
}

/**
 * Pages `p0`, `p1` and so on, named like `Budget 2`, with about 6 links and 10 mentions each.
 * `p0` to `p2` are hubs: `p0` has links to a quarter of the pages, up to 540, and three times as many mentions.
 * With 400 pages or more, `p10` to `p29` each have over 20 links. The last page has no link and no mention.
 */
export function generateWiki(size: number, seed = 1) {
  const random = seeded(seed);
  const wiki = new TestWiki();
  const linked = size - 1;
  for (let n = 0; n < size; n++) {
    const name = `${TOPICS[n % TOPICS.length]} ${n}`;
    wiki.add(`p${n}`, {
      name,
      pageType: n % 3 === 0 ? "ENTITY" : "CONCEPT",
      description:
        `${name} is a made-up subject. ${"It came up in several meetings and has an owner. ".repeat(3)}`.trim(),
      aliases: n % 5 === 0 ? [`Topic ${n}`] : [],
      updatedAt: stamp(CREATED + random(300) * 86_400_000 + n * 1000),
    });
  }
  for (let n = 0; n < linked; n++) {
    const hubLinks = Math.min(540, Math.floor(size / 4)) >> n;
    const links = n < 3 ? hubLinks : n >= 10 && n < 30 && size >= 400 ? 21 : 1 + random(4);
    const first = random(linked);
    for (let k = 0; k < links; k++) {
      const target = links > 4 ? (first + k * 3) % linked : random(linked);
      if (target !== n) wiki.link(`p${n}`, `p${target}`, random(RELATIONS.length));
    }
    const mentions = n < 3 ? hubLinks * 3 + 3 : 3 + random(15);
    for (let k = 0; k < mentions; k++) {
      const text = `${wiki.page(`p${n}`).name} was discussed again (${k}), and the team agreed to look at the numbers before the next review.`;
      wiki.mention(`p${n}`, text, 1 + random(size), CREATED + Math.floor(((k + 1) / mentions) * 300 * 86_400) * 1000);
    }
  }
  return wiki;
}
