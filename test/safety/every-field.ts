// Builds documents from a gateway's own schema, so that a field is covered from the day that it is added.
import {
  buildClientSchema,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLObjectType,
  getIntrospectionQuery,
  getNamedType,
  getNullableType,
  isInputObjectType,
  isListType,
  isObjectType,
  isRequiredArgument,
  isRequiredInputField,
} from "graphql";

type Field = GraphQLField<unknown, unknown>;

/** A list's length, by how many lists lie above it. Longer ones would pass the limit on a result's size. */
const LENGTHS = [100, 3];
/** For the arguments that cannot be left out. Any other such argument gets a page's name. */
const SAMPLES = { names: '["Pricing", "Launch"]', to: '"Launch"', since: '"2000-01-01"' };
/** For the fields that need one of several optional arguments. */
const CHOICES = { "Workspace.page": { name: '"Pricing"' }, "Workspace.note": { path: '"Pricing.md"' } };
/** How a probe reaches each type whose fields take text. */
const ROUTES = {
  Query: (inner) => inner,
  Workspace: (inner) => `workspace { ${inner} }`,
  WikiPage: (inner) => `workspace { page(name: "Pricing") { ${inner} } }`,
  WikiNote: (inner) => `workspace { notes(first: 40) { nodes { ${inner} } } }`,
};

/** Federation's own fields are left out. They give the same types. */
const fieldsOf = (type): Field[] => Object.values<Field>(type.getFields()).filter(({ name }) => !name.startsWith("_"));
const objectOf = (field: Field) => [getNamedType(field.type)].find(isObjectType);
const isLength = ({ name }: GraphQLArgument) => name === "first" || name === "limit";

function call(field: Field, length: number, given: Record<string, string> = {}) {
  const needed = field.args.filter(isRequiredArgument).map(({ name }) => [name, SAMPLES[name] ?? '"Pricing"']);
  const lengths = field.args.filter(isLength).map(({ name }) => [name, length]);
  const args = Object.entries({ ...Object.fromEntries([...needed, ...lengths]), ...given });
  return args.length > 0 ? `${field.name}(${args.map((pair) => pair.join(": ")).join(", ")})` : field.name;
}

/** Selects every scalar wherever it occurs, and a type's other fields where that type is nearest to `root`. */
function selectAll(parent: GraphQLObjectType, root: Field) {
  const seen = new Set(["Workspace"]);
  const top = { field: root, lists: 0, below: [] };
  const queue = [top];
  for (const { field, lists, below } of queue) {
    const type = objectOf(field);
    if (!type) continue;
    const fields = fieldsOf(type).filter((inner) => !seen.has(type.name) || !objectOf(inner));
    seen.add(type.name);
    below.push(
      ...fields.map((inner) => ({ field: inner, lists: lists + Number(field.args.some(isLength)), below: [] })),
    );
    queue.push(...below);
  }
  const print = ({ field, lists, below }, given?) =>
    call(field, LENGTHS[lists] ?? 1, given) +
    (below.length > 0 ? ` { ${below.map((node) => print(node)).join(" ")} }` : "");
  return print(top, CHOICES[`${parent.name}.${root.name}`]);
}

/** A field's counts and caveats, and its other scalars. */
function selectCounts(field: Field) {
  const type = objectOf(field);
  if (!type) return "";
  const inner = fieldsOf(type).filter((own) => !objectOf(own) || own.name === "caveats");
  return `{ __typename ${inner.map((own) => `${call(own, 1)} ${selectCounts(own)}`).join(" ")} }`;
}

/** The ways to pass the word to an argument: none, unless it takes text. */
function valuesFor({ name, type }: GraphQLArgument) {
  const named = getNamedType(type);
  if (isInputObjectType(named)) {
    const inputs = Object.values(named.getFields());
    // "client" is a property whose value is hidden.
    const others = (own) => inputs.filter((input) => input !== own && isRequiredInputField(input));
    return inputs.map((own) => `{ ${own.name}: $word ${others(own).map((input) => `${input.name}: "client"`)} }`);
  }
  if (named.name !== "String" || name === "after") return [];
  return [isListType(getNullableType(type)) ? '[$word, "Pricing"]' : "$word"];
}

export async function documentsFor(ask: (query: string) => Promise<{ data }>) {
  const schema = buildClientSchema((await ask(getIntrospectionQuery())).data);
  const [query, workspace, subscription] = ["Query", "Workspace", "Subscription"].map(
    (name) => schema.getType(name) as GraphQLObjectType,
  );
  const probes = Object.entries(ROUTES).map(([name, reach]) => {
    const asked = fieldsOf(schema.getType(name)).flatMap((field) =>
      field.args.flatMap((arg) =>
        valuesFor(arg).map(
          (value, n) =>
            `${field.name}_${arg.name}${n}: ${call(field, 1, { [arg.name]: value })} ${selectCounts(field)}`,
        ),
      ),
    );
    return reach(`__typename ${asked.join(" ")}`);
  });
  return {
    /** Together they select every field. */
    queries: [
      ...fieldsOf(query).map((field) => `{ ${selectAll(query, field)} }`),
      ...fieldsOf(workspace).map((field) => `{ workspace { ${selectAll(workspace, field)} } }`),
    ],
    subscriptions: fieldsOf(subscription).map((field) => `subscription { ${selectAll(subscription, field)} }`),
    /** Passes `$word` to each argument that takes text, one at a time. */
    probe: `query ($word: String!) { ${probes.join(" ")} }`,
  };
}
