import { readFile } from "node:fs/promises";
import { PACKAGE_ROOT } from "../primitives/package-root.ts";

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

/** GraphiQL shifts a tab when it is first pressed, so that it leaves the pointer and the click is lost. */
const STILL_TABS = ".graphiql-tab { transform: none !important }";

let page: Promise<Uint8Array<ArrayBuffer>> | undefined;

/** GraphiQL with all its code inline, so that it works with no network. It is 9 MB, and loaded on first use. */
export async function graphiql(): Promise<Response> {
  page ??= render();
  return new Response(await page, { headers: { "content-type": "text/html; charset=utf-8", vary: "Accept" } });
}

async function render(): Promise<Uint8Array<ArrayBuffer>> {
  const { renderGraphiQL } = await import("@graphql-yoga/render-graphiql");
  const html = renderGraphiQL({
    title: "tiro-graph",
    defaultTabs: EXAMPLES.map((query) => ({ query })),
    shouldPersistHeaders: false,
  });
  // Built from src/explorer/graphiql.ts. The function keeps its names from meeting GraphiQL's.
  const script = await readFile(new URL("dist/explorer/graphiql.js", PACKAGE_ROOT), "utf8");
  const additions = `<style>${STILL_TABS}</style><script>(() => {${script}\n})();</script>`;
  return new TextEncoder().encode(html.replace("</head>", () => `${additions}</head>`));
}
