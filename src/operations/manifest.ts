import { type GraphQLSchema, Kind, print, separateOperations } from "graphql";
import * as z from "zod";
import { StartError } from "../errors.ts";
import { withoutClientDirectives } from "./client-directives.ts";
import { isValid, type OnFault, type PersistedOperation, tryParse } from "./operation.ts";

const apollo = z
  .object({ operations: z.array(z.object({ id: z.string().min(1), body: z.string() })) })
  .transform(({ operations }) => operations.map(({ id, body }): [string, string] => [id, body]));
/** GraphQL Code Generator's and Relay's. */
const flat = z.record(z.string().min(1), z.string()).transform((texts) => Object.entries(texts));

/** Ids are opaque, but a hash is the same one with or without its prefix. */
export function bareId(id: string): string {
  return id.replace(/^sha256:/, "");
}

/** The operations of a manifest. A text with no client-only directive is kept as it is, since its id may be its hash. */
export function readManifest(
  file: string,
  json: string,
  schema: GraphQLSchema,
  onFault: OnFault,
): PersistedOperation[] {
  const at = (position: number): string =>
    position < 0 ? file : `${file}:${json.slice(0, position).split("\n").length}`;
  return entriesOf(file, json, at).flatMap(([id, written]) => {
    // Finding the line means reading the file up to it, so that waits until a message needs it.
    const locate = (): string => `${at(json.indexOf(JSON.stringify(id)))} (${JSON.stringify(id)})`;
    const parsed = tryParse(written, locate, onFault);
    const whole = parsed && withoutClientDirectives(parsed);
    if (!whole || !isValid(schema, whole, locate, onFault)) return [];
    const text = whole === parsed ? written : print(whole);
    const texts = new Map([[bareId(id), text]]);
    return Object.values(separateOperations(whole)).flatMap((document) =>
      document.definitions
        .filter((definition) => definition.kind === Kind.OPERATION_DEFINITION)
        .map((definition) => ({
          texts,
          text,
          document,
          definition,
          locate,
          get origin(): string {
            return locate();
          },
        })),
    );
  });
}

function entriesOf(file: string, json: string, at: (position: number) => string): [string, string][] {
  let manifest: unknown;
  try {
    manifest = JSON.parse(json);
  } catch (error) {
    const cause = (error as SyntaxError).message.replace(/\s+/g, " ");
    throw new StartError(`${at(Number(/at position (\d+)/.exec(cause)?.[1] ?? -1))}: not valid JSON: ${cause}`);
  }
  const isApollo = z.object({ operations: z.array(z.unknown()) }).safeParse(manifest).success;
  const parsed = (isApollo ? apollo : flat).safeParse(manifest);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const place = issue?.path.length ? ` at ${z.core.toDotPath(issue.path)}` : "";
  throw new StartError(`${file}: not a Code Generator, Apollo or Relay manifest${place}: ${issue?.message}`);
}
