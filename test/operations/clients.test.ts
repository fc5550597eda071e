import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { Client, fetchExchange } from "@urql/core";
import { persistedExchange } from "@urql/exchange-persisted";
import { describe, expect, test } from "vitest";
import { isGateError } from "../../src/errors.ts";
import { tempFolder } from "../support/files.ts";
import { startWithTiro } from "../support/gateway.ts";
import { hashOf, manifestFile } from "./requests.ts";

const TEXT = `
  query Card($workspace: ID) { workspace(guid: $workspace) { id page(guid: "p1") { ...Card } } }
  fragment Card on WikiPage { id pageType ...Ref }
  fragment Ref on WikiPage { name }`;
const DATA = { workspace: { page: { name: "Hiring 1", pageType: "CONCEPT" } } };

/** A fetch that notes of each request its method, and whether it held the query's text. */
function watchedFetch() {
  const sent: string[] = [];
  const watched: typeof fetch = (url, init) => {
    sent.push(`${init?.method} ${`${url}${init?.body}`.includes("fragment") ? "text" : "id"}`);
    return fetch(url, init);
  };
  return { sent, fetch: watched };
}

function apollo(url: string, id?: string) {
  const { sent, fetch } = watchedFetch();
  const naming = id ? { generateHash: () => id } : { sha256: (text: string) => hashOf(text) };
  const link = new PersistedQueryLink({ ...naming, useGETForHashedQueries: true });
  const client = new ApolloClient({
    cache: new InMemoryCache(),
    link: link.concat(new HttpLink({ uri: `${url}/graphql`, fetch })),
  });
  const run = async (variables = {}) => {
    const { data, error } = await client.query({
      query: gql(TEXT),
      variables,
      fetchPolicy: "network-only",
      errorPolicy: "all",
    });
    return { data, errors: error?.errors };
  };
  return { sent, run };
}

function urql(url: string, id?: string) {
  const { sent, fetch } = watchedFetch();
  const persisted = persistedExchange(id ? { generateHash: async () => id, enforcePersistedQueries: true } : {});
  const client = new Client({
    url: `${url}/graphql`,
    fetch,
    preferGetMethod: true,
    exchanges: [persisted, fetchExchange],
  });
  const run = async (variables = {}) => {
    const { data, error } = await client.query(TEXT, variables);
    return { data, errors: error?.graphQLErrors };
  };
  return { sent, run };
}

describe.each([
  ["Apollo Client", apollo, "POST text"],
  ["urql", urql, "GET text"],
])("%s", (_, connect, registering) => {
  test("registers a query once, and then sends its hash alone", async () => {
    const { sent, run } = connect((await startWithTiro()).url);
    expect([await run(), await run()]).toMatchObject([{ data: DATA }, { data: DATA }]);
    expect(sent).toEqual(["GET id", registering, "GET id"]);
  });

  test("gets every field of a stored document with fragments, and a typed gate", async () => {
    const { url } = await startWithTiro({ operations: [tempFolder({ "a.graphql": TEXT })], persistedOnly: true });
    const { sent, run } = connect(url, "Card");
    expect(await run()).toMatchObject({ data: DATA, errors: undefined });
    const { errors } = await run({ workspace: "ws_lite" });
    expect(errors.filter(isGateError)).toMatchObject([{ extensions: { actionUrl: "https://tiro.ooo/#pricing" } }]);
    expect(sent).toEqual(["GET id", "GET id"]);
  });

  test("runs a manifest's query by its id", async () => {
    const operations = [manifestFile({ abc: TEXT.replaceAll("{ id", "{ __typename id") })];
    const { sent, run } = connect((await startWithTiro({ operations, persistedOnly: true })).url, "abc");
    expect(await run()).toMatchObject({ data: DATA, errors: undefined });
    expect(sent).toEqual(["GET id"]);
  });
});

test("the hash that Apollo Client computes for a .graphql file is already known", async () => {
  const { url } = await startWithTiro({ operations: [tempFolder({ "a.graphql": TEXT })], persistedOnly: true });
  const { sent, run } = apollo(url);
  expect(await run()).toMatchObject({ data: DATA });
  expect(sent).toEqual(["GET id"]);
});
