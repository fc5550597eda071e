const EXAMPLES = [
  `# One query walks from a page through its links to their mentions.
# "Pricing" is a page of the sample; the Pages tab lists those of your own wiki.
query Walk($name: String! = "Pricing") {
  workspace {
    page(name: $name) {
      description
      links(first: 10) {
        edges {
          link { label }
          node {
            name
            mentions(first: 3) { nodes { text createdAt } }
          }
        }
      }
    }
  }
}
`,
  `query Pages {
  workspace {
    pages(orderBy: MOST_MENTIONED, first: 10) {
      nodes { name pageType mentionCount }
      totalCount
    }
  }
}
`,
  `# A closed wiki gives a typed error at its own field, and the others keep their data.
query Gates {
  workspaces {
    name
    graph(limit: 3) { nodes { name } }
  }
}
`,
  `query Path($from: String! = "Churn Risk", $to: String! = "Japan Launch") {
  workspace {
    path(from: $from, to: $to) {
      pages { name }
      links { label }
    }
  }
}
`,
];

let page: Promise<Uint8Array<ArrayBuffer>> | undefined;

/** GraphiQL with all its code inline, so that it works with no network. It is 9 MB, and loaded on first use. */
export async function graphiql(): Promise<Response> {
  page ??= import("@graphql-yoga/render-graphiql").then(({ renderGraphiQL }) =>
    new TextEncoder().encode(
      renderGraphiQL({
        title: "tiro-graph",
        defaultTabs: EXAMPLES.map((query) => ({ query })),
        shouldPersistHeaders: false,
      }),
    ),
  );
  return new Response(await page, { headers: { "content-type": "text/html; charset=utf-8", vary: "Accept" } });
}
