import type { Answer, Stamp } from "../../sources/tiro/rest/client.ts";
import type { Row } from "../../sources/tiro/rest/wire.ts";
import { weigh } from "./cache.ts";
import { isSameRow } from "./record.ts";

/** Names match whole, whatever their case and Unicode form. */
export function foldName(name: string): string {
  return name.trim().normalize("NFKC").toLowerCase();
}

/** Every row of a workspace, by guid and by name. Rows that arrive by other routes keep it current. */
export class Catalog {
  /** When its load began. A page deleted since then may still be listed. */
  readonly startedAt: number;
  bytes = 0;
  readonly #entries = new Map<string, Answer<Row>>();
  readonly #guidsByName = new Map<string, string[]>();

  constructor(startedAt: number) {
    this.startedAt = startedAt;
  }

  get(guid: string): Answer<Row> | undefined {
    return this.#entries.get(guid);
  }

  entries(): Answer<Row>[] {
    return [...this.#entries.values()];
  }

  named(name: string): Answer<Row>[] {
    return (this.#guidsByName.get(foldName(name)) ?? []).flatMap((guid) => this.#entries.get(guid) ?? []);
  }

  put(row: Row, { sentAt, sourceTime }: Stamp): void {
    const old = this.#entries.get(row.guid);
    // A row from before the load may be of a page that has since been deleted.
    if (sentAt < this.startedAt || (old && old.sentAt >= sentAt)) return;
    const isSame = old && isSameRow(old.data, row);
    this.#entries.set(row.guid, { data: isSame ? old.data : row, sentAt, sourceTime });
    if (isSame) return;
    if (old) this.#unindex(old.data);
    const name = foldName(row.canonicalName);
    this.#guidsByName.set(name, [...(this.#guidsByName.get(name) ?? []), row.guid]);
    this.bytes += weigh(row);
  }

  delete(guid: string): void {
    const old = this.#entries.get(guid);
    if (old) this.#unindex(old.data);
    this.#entries.delete(guid);
  }

  /** Puts the rows in the source's order, which those that came by other routes during the load disturb. */
  reorder(listed: Row[]): void {
    for (const { guid } of listed) {
      const entry = this.#entries.get(guid);
      if (entry && this.#entries.delete(guid)) this.#entries.set(guid, entry);
    }
  }

  #unindex(row: Row): void {
    const name = foldName(row.canonicalName);
    const others = this.#guidsByName.get(name)?.filter((guid) => guid !== row.guid) ?? [];
    if (others.length > 0) this.#guidsByName.set(name, others);
    else this.#guidsByName.delete(name);
    this.bytes -= weigh(row);
  }
}
