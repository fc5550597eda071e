// As much of autocannon as the benchmark uses. It ships no types.
declare module "autocannon" {
  interface Request {
    body?: string;
    setupRequest?: (request: Request) => Request;
  }

  interface Options {
    url: string;
    method: string;
    headers: Record<string, string>;
    connections: number;
    duration: number;
    sampleInt: number;
    requests: Request[];
    verifyBody: (body: string) => boolean;
  }

  interface Result {
    /** In seconds. */
    duration: number;
    sampleInt: number;
    requests: { total: number };
    /** Connection failures and time-outs. */
    errors: number;
    /** Replies that `verifyBody` turned down. */
    mismatches: number;
  }

  export default function autocannon(options: Options): Promise<Result>;
}
