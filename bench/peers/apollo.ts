// The usual way to put GraphQL over REST: Apollo Server, with one RESTDataSource per request and one cache for all.
// It has the part of tiro-graph's schema that the benchmark asks for.
import { RESTDataSource } from "@apollo/datasource-rest";
import { ApolloServer } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { startStandaloneServer } from "@apollo/server/standalone";

const TTL_SECONDS = 10;

interface Row {
  guid: string;
  canonicalName: string;
  description: string | null;
  links: { guid: string; sourcePageGuid: string; targetPageGuid: string }[];
}

/** A page as far as it is known. A field fetches the rest only when it needs it. */
type Page = Partial<Row> & { guid: string; wiki: Wiki };

interface Mention {
  extractedText: string;
}

class TiroApi extends RESTDataSource {
  override baseURL = `${process.env.TIRO_API_URL}/v1/external/`;

  read<Body>(path: string, params?: Record<string, string>): Promise<Body> {
    const headers = { authorization: `Bearer ${process.env.TIRO_API_KEY}` };
    return this.get<Body>(path, { params, headers, cacheOptions: { ttl: TTL_SECONDS } });
  }

  /** No resolver changes a body, so those that share a call need no copy each. */
  protected override cloneParsedBody<Body>(body: Body): Body {
    return body;
  }
}

class Wiki {
  readonly #api: TiroApi;
  readonly #path: string;

  constructor(api: TiroApi, workspaceGuid: string) {
    this.#api = api;
    this.#path = `workspaces/${encodeURIComponent(workspaceGuid)}/wiki`;
  }

  row(guid: string): Promise<Row> {
    return this.#api.read(`${this.#path}/pages/${encodeURIComponent(guid)}`);
  }

  mentions(guid: string, limit: number): Promise<{ content: Mention[] }> {
    return this.#api.read(`${this.#path}/pages/${encodeURIComponent(guid)}/mentions`, { limit: String(limit) });
  }

  search(q: string, limit: number): Promise<{ content: Omit<Row, "links">[] }> {
    return this.#api.read(`${this.#path}/pages`, { q, limit: String(limit) });
  }

  seed(limit: number): Promise<{ nodes: Pick<Row, "guid" | "canonicalName">[] }> {
    return this.#api.read(`${this.#path}/graph/seed`, { limit: String(limit) });
  }
}

function field<Name extends keyof Row>(page: Page, name: Name): Row[Name] | Promise<Row[Name]> {
  const known: Partial<Row>[Name] = page[name];
  return known === undefined ? page.wiki.row(page.guid).then((row) => row[name]) : (known as Row[Name]);
}

const typeDefs = `
  type Query { workspace(guid: ID!): Workspace }
  type Workspace {
    page(guid: ID): WikiPage
    search(keyword: String!, first: Int = 20): [SearchHit!]
    graph(limit: Int = 50): WikiGraph
  }
  type WikiPage {
    guid: ID!
    name: String!
    description: String
    links(first: Int = 20): LinkConnection
    mentions(first: Int = 20): MentionConnection
  }
  type LinkConnection { nodes: [WikiPage]!, totalCount: Int }
  type MentionConnection { nodes: [Mention!]! }
  type Mention { guid: ID!, text: String!, createdAt: String! }
  type SearchHit { page: WikiPage! }
  type WikiGraph { nodes: [WikiPage!]! }
`;

const resolvers = {
  Query: {
    workspace: (_: unknown, { guid }: { guid: string }, { api }: { api: TiroApi }) => new Wiki(api, guid),
  },
  Workspace: {
    page: async (wiki: Wiki, { guid }: { guid: string }) => ({ ...(await wiki.row(guid)), wiki }),
    search: async (wiki: Wiki, { keyword, first }: { keyword: string; first: number }) =>
      (await wiki.search(keyword, first)).content.map((row) => ({ page: { ...row, wiki } })),
    graph: async (wiki: Wiki, { limit }: { limit: number }) => ({
      nodes: (await wiki.seed(limit)).nodes.map((node) => ({ ...node, wiki })),
    }),
  },
  WikiPage: {
    name: (page: Page) => field(page, "canonicalName"),
    description: (page: Page) => field(page, "description"),
    links: async (page: Page, { first }: { first: number }) => {
      const links = await field(page, "links");
      const nodes = links
        .toSorted((a, b) => (a.guid < b.guid ? -1 : 1))
        .slice(0, first)
        .map(({ sourcePageGuid: from, targetPageGuid: to }) => ({
          guid: from === page.guid ? to : from,
          wiki: page.wiki,
        }));
      return { nodes, totalCount: links.length };
    },
    mentions: async ({ wiki, guid }: Page, { first }: { first: number }) => ({
      nodes: (await wiki.mentions(guid, first)).content,
    }),
  },
  Mention: { text: (mention: Mention) => mention.extractedText },
};

const server = new ApolloServer<{ api: TiroApi }>({
  typeDefs,
  resolvers,
  plugins: [
    ApolloServerPluginCacheControlDisabled(),
    ApolloServerPluginInlineTraceDisabled(),
    ApolloServerPluginSchemaReportingDisabled(),
    ApolloServerPluginUsageReportingDisabled(),
  ],
});
const { url } = await startStandaloneServer(server, {
  listen: { host: "127.0.0.1", port: 0 },
  context: async () => ({ api: new TiroApi({ cache: server.cache }) }),
});
console.log(`${url}graphql`);
