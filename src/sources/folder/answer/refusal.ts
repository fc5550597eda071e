import type { Reply } from "../../tiro/rest/transport.ts";

const ERROR_TYPES = { 400: "bad_request", 403: "forbidden", 404: "not_found" };

/** Thrown by a route to answer with one of Tiro's errors. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly reply: Reply;

  constructor(status: keyof typeof ERROR_TYPES, message: string) {
    super(message);
    const error = { code: status * 1000 + 1, errorType: ERROR_TYPES[status], message, detail: null };
    this.reply = { status, body: { error } };
  }
}
