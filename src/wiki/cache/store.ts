import { now } from "../../primitives/clock.ts";
import type { Answer, Stamp } from "../../sources/tiro/rest/client.ts";
import type { Node, Row } from "../../sources/tiro/rest/wire.ts";
import { type Cache, type Shelf, scratchShelf, weigh } from "./cache.ts";
import type { CatalogLoader } from "./catalog-loader.ts";
import { PageRecord } from "./record.ts";

const RECORD_BYTES = 200;

/** What is known of one workspace through one source. Nothing else refers to its shelves. */
export class Store {
  /** Absent from a scratch store, which lives for one operation and is outside the cache. */
  readonly catalogs: CatalogLoader | undefined;
  /** No change before this moment is missing from the store. Undefined while it is empty. */
  checked: Stamp | undefined;
  readonly #cache: Cache;
  readonly #records: Shelf<PageRecord>;
  readonly #answers: Shelf<Answer<unknown>>;

  constructor(cache: Cache, catalogs?: CatalogLoader) {
    this.catalogs = catalogs;
    this.#cache = cache;
    this.#records = catalogs ? cache.shelf() : scratchShelf();
    this.#answers = catalogs ? cache.shelf() : scratchShelf();
  }

  /** The page's record, holding only what may be served at `time`. */
  record(guid: string, time: number): PageRecord {
    let record = this.#records.get(guid);
    if (record) this.consultCatalog(record, time);
    if (!record || time - record.confirmedAt > this.#cache.confirmMs) {
      record = new PageRecord(guid, now());
      this.#records.set(guid, record, RECORD_BYTES);
      this.consultCatalog(record, time);
    } else if (time - record.parts.since > this.#cache.maxAgeMs) {
      record.dropParts(now());
      this.reweigh(record);
    }
    return record;
  }

  consultCatalog(record: PageRecord, time: number): void {
    const listed = this.catalogs?.at(time)?.get(record.guid);
    if (listed && record.takeRow(listed.data, listed)) this.reweigh(record);
  }

  putRow(record: PageRecord, row: Row, stamp: Stamp): void {
    this.catalogs?.put(row, stamp);
    if (record.takeRow(row, stamp)) this.reweigh(record);
  }

  putNode(record: PageRecord, node: Node, stamp: Stamp): void {
    if (record.takeNode(node, stamp)) this.reweigh(record);
  }

  /** Call after a record has grown or shrunk. One that was evicted meanwhile stays out. */
  reweigh(record: PageRecord): void {
    if (!this.catalogs || this.#records.peek(record.guid) !== record) return;
    this.#records.set(record.guid, record, RECORD_BYTES + weigh(record.node ?? null) + record.parts.bytes);
  }

  /** The source has said that the page is gone. */
  forget(guid: string): void {
    this.#records.delete(guid);
    this.catalogs?.delete(guid);
  }

  /** A whole answer, such as a search or a slice, if it was asked for at or after `notBefore`. */
  recall<Data>(key: string, notBefore: number): Answer<Data> | undefined {
    const answer = this.#answers.get(key);
    return answer && answer.sentAt >= notBefore ? (answer as Answer<Data>) : undefined;
  }

  remember(key: string, answer: Answer<unknown>): void {
    const known = this.#answers.peek(key);
    if (!known || known.sentAt < answer.sentAt) this.#answers.set(key, answer, weigh(answer.data));
  }

  close(): void {
    this.#records.clear();
    this.#answers.clear();
    this.catalogs?.close();
  }
}
