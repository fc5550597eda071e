import type { CodegenConfig } from "@graphql-codegen/cli";
import { preset } from "@graphql-codegen/client-preset";

/** The client preset, less its `graphql()` tag: operations live in files here, never in code. */
const withoutTag: typeof preset = {
  ...preset,
  buildGeneratesSection: async (options) =>
    (await preset.buildGeneratesSection(options)).filter(({ filename }) => !/(gql|index)\.ts$/.test(filename)),
};

// The explorer imports the typed documents and sends only their hashes. The gateway loads the manifest beside them.
const config: CodegenConfig = {
  schema: "schema.graphql",
  documents: "src/operations/**/*.graphql",
  emitLegacyCommonJSImports: false,
  generates: {
    "src/operations/generated/": {
      preset: withoutTag,
      presetConfig: {
        fragmentMasking: false,
        persistedDocuments: { hashAlgorithm: "sha256", mode: "replaceDocumentWithHash" },
      },
      config: {
        enumsAsTypes: true,
        useTypeImports: true,
        skipTypename: true,
        onlyOperationTypes: true,
        strictScalars: true,
        scalars: { DateTime: "string", SafeInt: "number" },
      },
    },
  },
};

export default config;
