import { foreseeRefusals } from "../execution/limits/foresee.ts";
import { buildToolbox } from "../mcp/toolbox.ts";
import { Registry } from "../operations/registry.ts";
import { schema } from "../schema/schema.ts";

/** Prints each fault on a line that starts with its file and line, as compilers do. It opens no source. */
export function check(paths: string[]): void {
  // A fault in a fragment is found through each operation that uses it.
  const faults = new Set<string>();
  const onFault = (fault: string): void => void faults.add(fault);
  const persisted = new Registry(paths, schema, onFault, onFault);
  buildToolbox(persisted, onFault);
  for (const operation of persisted.added) foreseeRefusals(operation, schema).forEach(onFault);

  const { length } = persisted.added;
  const lines = [...faults].sort(new Intl.Collator("en", { numeric: true }).compare);
  if (faults.size > 0) process.exitCode = 1;
  else lines.push(`No fault in ${length} ${length === 1 ? "operation" : "operations"}.`);
  process.stdout.write(`${lines.join("\n")}\n`);
}
