// A thread's entry point. It answers once and ends, which gives back all the memory that the graph took.

import { parentPort, workerData } from "node:worker_threads";
import type { Items } from "../../mirror/ties.ts";
import { unpack } from "../../mirror/ties.ts";
import type { Batches } from "./find.ts";
import { partition } from "./partition.ts";
import { weigh } from "./weights.ts";

const { pages, links, passages }: Batches = workerData;
const listed = unpack<Items["pages"]>(pages);
const attendees = new Set(listed.filter(([, isAttendee]) => isAttendee).map(([guid]) => guid));
const guids = listed.map(([guid]) => guid);
const groups = partition(weigh(guids, unpack(links), unpack(passages)));
// A cluster is named after its first pages, and who came says less than what it was about.
for (const group of groups) group.sort((a, b) => Number(attendees.has(a)) - Number(attendees.has(b)));
const isOfAttendees = ([first = ""]: string[]): number => Number(attendees.has(first));
parentPort?.postMessage(groups.sort((a, b) => isOfAttendees(a) - isOfAttendees(b) || b.length - a.length));
