export const ID_DESCRIPTION = "Unique across workspaces and types, for client caches. Opaque.";

/** Guids repeat between workspaces, so an id takes in the workspace's too. */
export function globalId(type: string, ...keys: (string | number)[]): string {
  return Buffer.from(JSON.stringify([type, ...keys.map(String)])).toString("base64url");
}
