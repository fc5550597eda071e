// Tiro's events. Nothing of one is stored or served: it only says which note to look at again.
import { hash, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import type { Sources } from "../sources/sources.ts";
import type { Hint } from "../sources/tiro/notes/hints.ts";
import { problem } from "./problem.ts";
import type { Route } from "./router.ts";

/** An event holds the note's details or its summary, and never its transcript. */
const MAX_BYTES = 4 * 2 ** 20;

const NOTE_EVENTS = [
  "note.created",
  "note.ended",
  "note.deleted",
  "note.recording.completed",
  "note.user_content.updated",
  "note.participants.updated",
];
const SUMMARY_EVENTS = ["note_summary.generated", "note_summary.updated", "note_summary.deleted"];

const guid = z.string().min(1).max(200);
const common = { workspaceGuid: guid.optional().catch(undefined) };
const hint: z.ZodType<Hint> = z.union([
  z
    .object({ ...common, type: z.enum(NOTE_EVENTS), data: z.object({ resourceId: guid }) })
    .transform(({ workspaceGuid, type, data }) => ({
      workspaceGuid,
      noteGuid: data.resourceId,
      isDeleted: type === "note.deleted",
    })),
  z
    .object({
      ...common,
      type: z.enum(SUMMARY_EVENTS),
      data: z.object({ resource: z.object({ noteGuid: guid }) }),
    })
    .transform(({ workspaceGuid, data }) => ({ workspaceGuid, noteGuid: data.resource.noteGuid, isDeleted: false })),
]);

export function webhookRoute(secret: string, sources: Sources): Route {
  // Digests are of one length, whatever was sent.
  const digestOf = (text: string): Buffer => hash("sha256", text, "buffer");
  return {
    isOpen: true,
    handle: async (request) => {
      if (request.method !== "POST")
        return problem(405, "BAD_REQUEST", "This route takes POST only.", { allow: "POST" });
      const given = /^Bearer +(.*)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
      if (!timingSafeEqual(digestOf(given), digestOf(secret)))
        return problem(401, "UNAUTHENTICATED", "The bearer token is not TIRO_WEBHOOK_SECRET.");
      if (Number(request.headers.get("content-length")) > MAX_BYTES)
        return problem(413, "BAD_REQUEST", `An event has at most ${MAX_BYTES / 2 ** 20} MB.`);
      const event: unknown = await request.json().catch(() => undefined);
      if (event === undefined) return problem(400, "BAD_REQUEST", "The body is not JSON.");
      // An event of another kind is accepted too, or Tiro would report a failed delivery.
      const { data } = hint.safeParse(event);
      if (data) sources.takeHint(data);
      return new Response(null, { status: 204 });
    },
  };
}
