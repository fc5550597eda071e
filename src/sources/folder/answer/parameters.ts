import * as z from "zod";
import { Refusal } from "./refusal.ts";

const MOST = 200;

function upTo(max: number, fallback: number): z.ZodType<number> {
  return z.coerce.number(`must be from 1 to ${max}`).int().min(1).max(max).default(fallback);
}

const offset = z
  .string("is not a cursor of this list")
  .transform((cursor) => Number(/^from:(\d{1,15})$/.exec(Buffer.from(cursor, "base64url").toString())?.[1]))
  .pipe(z.int("is not a cursor of this list"))
  .default(0);

const filters = z.object({
  type: z.string().optional(),
  since: z.iso.datetime({ offset: true, error: "must be an ISO 8601 datetime" }).transform(Date.parse).optional(),
  q: z.string().trim().max(2000, "must be at most 2,000 characters").optional(),
});
const list = z.object({ limit: upTo(MOST, 50), cursor: offset });
const walk = z.object({ pageGuid: z.string("is required"), limit: upTo(MOST, MOST) });

export type Filters = z.output<typeof filters>;
export type ListParameters = z.output<typeof list>;

export const PARAMETERS = {
  pages: filters.extend(list.shape),
  mentions: list,
  seed: filters.extend({ limit: upTo(MOST, MOST), folderId: z.string().optional() }),
  expand: walk.extend({ depth: upTo(3, 1) }),
  around: walk.extend({ radius: upTo(3, 1) }),
  links: z.object({
    pageGuids: z
      .string("is required")
      .transform((guids) => [...new Set(guids.split(","))])
      .refine((guids) => guids.length <= MOST, `must hold 1 to ${MOST} guids`),
  }),
};

/** Reads a query, in which an empty parameter counts as absent, or refuses it with a 400 that names the parameter. */
export function read<Output>(schema: z.ZodType<Output>, query: URLSearchParams): Output {
  const result = schema.safeParse(Object.fromEntries([...query].filter(([, value]) => value !== "")));
  if (result.success) return result.data;
  throw new Refusal(400, result.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`).join("; "));
}

export function cursorAt(index: number): string {
  return Buffer.from(`from:${index}`).toString("base64url");
}
