// What the address holds. A reload and a shared link show the same thing.

export interface Place {
  /** A guid. Without it, the default workspace. */
  workspace?: string;
  /** A guid. */
  page?: string;
  /** The name or guid of the page that a path from `page` leads to. */
  to?: string;
  /** The guids of the pages between a path's ends, once it is found. */
  via?: string[];
  /** The guid of any page of a cluster. */
  cluster?: string;
  /** A note's id, and that of the passage to show in it. */
  note?: string;
  at?: string;
  /** The words to mark in it. */
  mark?: string;
  /** `digest`, or `tasks` with the guid of their owner. */
  view?: string;
  owner?: string;
  /** A question, and `all` to put it to every wiki. */
  ask?: string;
  in?: string;
  /** An exact search, which may be blank, and its filters. */
  q?: string;
  kind?: string;
  speaker?: string;
  /** The first and the last day to show, such as 2026-03-31. */
  since?: string;
  until?: string;
}

const KEYS = [
  "workspace",
  "page",
  "to",
  "cluster",
  "note",
  "at",
  "mark",
  "view",
  "owner",
  "ask",
  "in",
  "q",
  "kind",
  "speaker",
  "since",
  "until",
] as const;

export function currentPlace(): Place {
  const parameters = new URLSearchParams(location.search);
  return {
    ...Object.fromEntries(KEYS.map((key) => [key, parameters.get(key) || undefined])),
    q: parameters.get("q") ?? undefined,
    via: parameters.getAll("via"),
  };
}

export function hrefOf(place: Place): string {
  const pairs = KEYS.flatMap((key) => (place[key] === undefined ? [] : [[key, place[key]]]));
  return `?${new URLSearchParams([...pairs, ...(place.via ?? []).map((guid) => ["via", guid])])}`;
}
