import { auditServer } from "graphql-http";
import { expect, test } from "vitest";
import { startGateway } from "../support/gateway.ts";

test("graphql-http's audits find no error and no warning", async () => {
  const { url } = await startGateway();
  const results = await auditServer({ url: `${url}/graphql` });
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status === "error" || status === "warn").map(({ name }) => name)).toEqual([]);
});
